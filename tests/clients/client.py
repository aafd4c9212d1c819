"""Carries out a plan from check.py with the official Python client."""

import asyncio
import json
import sys

from mcp import Client, MCPError, StdioServerParameters


async def call(client, name, arguments):
    try:
        result = await client.call_tool(name, arguments)
    except MCPError as error:
        return {"code": error.code}
    return result.model_dump(mode="json", by_alias=True, exclude_unset=True)


async def main(plan):
    server = plan.get("url") or StdioServerParameters(command=plan["command"][0], args=plan["command"][1:])
    async with Client(server, mode=plan["mode"]) as client:
        tools = [tool.name for tool in (await client.list_tools()).tools]
        results = [await call(client, **params) for params in plan["calls"]]
        print(json.dumps({"version": client.protocol_version, "tools": tools, "results": results}))


asyncio.run(main(json.load(sys.stdin)))
