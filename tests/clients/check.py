"""Runs each official client against a fresh server on each transport, and checks what the client saw.

A client script reads a plan on stdin: {"mode", "calls", and "command" or "url"}. It prints {"version", "tools",
"results"}, with {"code"} in place of the result of a call that got a JSON-RPC error. The SDKs themselves check every
message against the protocol, and every report against its tool's outputSchema.
"""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import host

HERE = Path(__file__).parent
PYTHON = [Path(os.environ["CLIENTS"], "venv/bin/python"), HERE / "client.py"]
NODE = ["node", HERE / "client.mjs"]
CLIENTS = [
    ("PyPI mcp", PYTHON, "legacy", "2025-11-25"),
    ("PyPI mcp", PYTHON, "auto", "2026-07-28"),
    ("npm @modelcontextprotocol/sdk", NODE, "sdk", "2025-11-25"),
    ("npm @modelcontextprotocol/client", NODE, "auto", "2026-07-28"),
]
TOOLS = ["check_asp_manifest", "probe_diagnostic_echo", "query_reader_disposition", "asp_guarded_fetch"]


def report(member, part):
    def check(result):
        structured = result["structuredContent"]
        return part in str(structured[member]) and structured == json.loads(result["content"][0]["text"])

    return check


def refusal(part):
    return lambda result: result["isError"] and part in result["content"][0]["text"]


def cases(origin):
    manifest, echo, reader, fetch = TOOLS
    return [
        (manifest, {}, report("asp_version", "0.6.2")),
        (echo, {}, report("state", "local-echo")),
        (reader, {"target_url": f"{origin}/page"}, report("state", "asp-terminal-signal")),
        (fetch, {"url": f"{origin}/page"}, report("content", "94 – très fort")),
        (fetch, {"url": f"{origin}/v1/reader"}, report("state", "terminal-unverified")),
        (fetch, {"url": f"{origin}/v1/reader"}, report("state", "blocked-by-sentry")),
        (fetch, {}, refusal("`url`")),
        ("no_such_tool", {}, lambda result: result["code"] == -32602),
    ]


@contextmanager
def stdio(command):
    yield {"command": command}


@contextmanager
def http(command):
    with subprocess.Popen([*command, "serve", "--http", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            yield {"url": server.stderr.readline().strip()}
        finally:
            server.kill()


def require(holds, what, seen):
    if not holds:
        sys.exit(f"unexpected {what}: {json.dumps(seen, indent=2)}")


def check(script, plan, version, table):
    plan["calls"] = [{"name": name, "arguments": arguments} for name, arguments, _ in table]
    client = subprocess.run(script, input=json.dumps(plan), stdout=subprocess.PIPE, text=True, check=True, timeout=120)
    seen = json.loads(client.stdout)
    require(seen["version"] == version, "protocol version", seen["version"])
    require(seen["tools"] == TOOLS, "tools", seen["tools"])
    for (name, arguments, is_right), result in zip(table, seen["results"], strict=True):
        try:
            holds = is_right(result)
        except KeyError:
            holds = False
        require(holds, f"result of {name} {arguments}", result)


def main(binary):
    origin = host.start()
    command = [os.path.abspath(binary), "--allow-local", "--node", origin]
    for name, script, mode, version in CLIENTS:
        for transport in stdio, http:
            print(f"{name}, MCP {version}, {transport.__name__} ... ", end="", flush=True)
            with transport(command) as server:
                check(script, {"mode": mode, **server}, version, cases(origin))
            print("ok")


if __name__ == "__main__":
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[variable]
    main(sys.argv[1])
