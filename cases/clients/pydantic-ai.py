"""A tool loop in pydantic-ai, as its manual shows one."""

import asyncio
import json
import subprocess
import sys

from fastmcp.client.transports import StdioTransport
from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset

SETTINGS = json.loads(sys.argv[1])


def run_command(command: str) -> str:
    """Run a shell command and return what it prints."""
    return subprocess.getoutput(command)


def make_model():
    address = {"base_url": SETTINGS["base_url"], "api_key": "none", "max_retries": 0}
    if SETTINGS["api"] == "messages":
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AnthropicModel(
            SETTINGS["model"], provider=AnthropicProvider(anthropic_client=AsyncAnthropic(**address))
        )
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    kind = OpenAIChatModel if SETTINGS["api"] == "chat" else OpenAIResponsesModel
    return kind(SETTINGS["model"], provider=OpenAIProvider(openai_client=AsyncOpenAI(**address)))


async def read_events(context, events):
    async for _ in events:
        pass


async def main():
    mcp = SETTINGS["mcp_command"]
    agent = Agent(
        make_model(),
        instructions="You work at the parcel counter of a depot.",
        tools=[run_command],
        toolsets=[MCPToolset(StdioTransport(mcp[0], mcp[1:]), init_timeout=60)] if mcp else [],
    )
    async with agent:
        for line in sys.stdin:
            try:
                run = await agent.run(
                    json.loads(line), event_stream_handler=read_events if SETTINGS["stream"] else None
                )
                outcome = {"answer": run.output}
            except Exception as error:
                outcome = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(outcome), flush=True)


asyncio.run(main())
