"""A tool loop in LangChain, as its manual shows one."""

import asyncio
import contextlib
import json
import subprocess
import sys

from langchain.agents import create_agent

SETTINGS = json.loads(sys.argv[1])


def run_command(command: str) -> str:
    """Run a shell command and return what it prints."""
    return subprocess.getoutput(command)


def make_model():
    options = {
        "model": SETTINGS["model"],
        "base_url": SETTINGS["base_url"],
        "api_key": "none",
        "max_retries": 0,
        "streaming": SETTINGS["stream"],
    }
    if SETTINGS["api"] == "messages":
        from langchain_anthropic import ChatAnthropic

        return ChatAnthropic(**options)
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(**options, use_responses_api=SETTINGS["api"] == "responses")


async def main():
    async with contextlib.AsyncExitStack() as stack:
        tools = [run_command]
        if mcp := SETTINGS["mcp_command"]:
            from fastmcp.client.transports import StdioTransport
            from langchain.mcp import MCPAdapter

            adapter = await stack.enter_async_context(MCPAdapter(StdioTransport(mcp[0], mcp[1:])))
            tools += await adapter.list_tools()
        agent = create_agent(make_model(), tools, system_prompt="You work at the parcel counter of a depot.")
        for line in sys.stdin:
            try:
                state = await agent.ainvoke({"messages": [("user", json.loads(line))]})
                outcome = {"answer": state["messages"][-1].text}
            except Exception as error:
                outcome = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(outcome), flush=True)


asyncio.run(main())
