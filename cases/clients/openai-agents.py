"""A tool loop in the OpenAI Agents SDK, as its manual shows one."""

import asyncio
import contextlib
import json
import subprocess
import sys

from agents import Agent, OpenAIChatCompletionsModel, OpenAIResponsesModel, Runner, function_tool
from agents.mcp import MCPServerStdio
from openai import AsyncOpenAI

SETTINGS = json.loads(sys.argv[1])


@function_tool
def run_command(command: str) -> str:
    """Run a shell command and return what it prints."""
    return subprocess.getoutput(command)


async def answer(agent, prompt):
    if not SETTINGS["stream"]:
        return (await Runner.run(agent, prompt)).final_output
    run = Runner.run_streamed(agent, prompt)
    async for _ in run.stream_events():
        pass
    return run.final_output


async def main():
    async with contextlib.AsyncExitStack() as stack:
        servers = []
        if mcp := SETTINGS["mcp_command"]:
            server = MCPServerStdio({"command": mcp[0], "args": mcp[1:]}, client_session_timeout_seconds=60)
            servers.append(await stack.enter_async_context(server))
        kind = OpenAIChatCompletionsModel if SETTINGS["api"] == "chat" else OpenAIResponsesModel
        client = AsyncOpenAI(base_url=SETTINGS["base_url"], api_key="none", max_retries=0)
        agent = Agent(
            name="clerk",
            instructions="You work at the parcel counter of a depot.",
            model=kind(SETTINGS["model"], client),
            tools=[run_command],
            mcp_servers=servers,
        )
        for line in sys.stdin:
            try:
                outcome = {"answer": await answer(agent, json.loads(line))}
            except Exception as error:
                outcome = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(outcome), flush=True)


asyncio.run(main())
