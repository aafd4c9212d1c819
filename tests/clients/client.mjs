// Carries out a plan from check.py with an official TypeScript client: the `sdk` package, or its successor `client`.

import { createRequire } from "node:module";
import { json } from "node:stream/consumers";

// Unlike `import`, this can look for packages outside the checkout.
const require = createRequire(`${process.env.CLIENTS}/`);
const plan = await json(process.stdin);
const modules =
  plan.mode === "sdk"
    ? ["sdk/client/index.js", "sdk/client/stdio.js", "sdk/client/streamableHttp.js"]
    : ["client", "client/stdio"];
const mcp = Object.assign({}, ...modules.map((name) => require(`@modelcontextprotocol/${name}`)));

const transport = plan.url
  ? new mcp.StreamableHTTPClientTransport(new URL(plan.url))
  : new mcp.StdioClientTransport({ command: plan.command[0], args: plan.command.slice(1) });
const options = plan.mode === "sdk" ? {} : { versionNegotiation: { mode: plan.mode } };
const client = new mcp.Client({ name: "check", version: "1" }, options);

// The older package tells the agreed version only to its transport.
let version;
const setVersion = transport.setProtocolVersion?.bind(transport);
transport.setProtocolVersion = (agreed) => {
  version = agreed;
  setVersion?.(agreed);
};

await client.connect(transport);
client.onerror = (error) => {
  console.error(error);
  process.exit(1);
};
const tools = (await client.listTools()).tools.map((tool) => tool.name);
const results = [];
for (const params of plan.calls) {
  results.push(await client.callTool(params).catch(({ code, message }) => ({ code, message })));
}
console.log(JSON.stringify({ version, tools, results }));
client.onerror = undefined;
await client.close();
