// A tool loop in the Vercel AI SDK, as its manual shows one.
import { execSync } from "node:child_process";
import { createInterface } from "node:readline";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

const settings = JSON.parse(process.argv[2]);
const address = { baseURL: settings.base_url, apiKey: "none" };
const provider = settings.api === "messages" ? createAnthropic(address) : createOpenAI(address);
const [command, ...args] = settings.mcp_command;
const mcp = command && (await createMCPClient({ transport: new StdioTransport({ command, args }) }));
const options = {
  model: provider[settings.api](settings.model),
  system: "You work at the parcel counter of a depot.",
  tools: {
    run_command: tool({
      description: "Run a shell command and return what it prints.",
      inputSchema: z.object({ command: z.string() }),
      execute: async ({ command }) => execSync(command, { encoding: "utf8" }),
    }),
    ...(mcp ? await mcp.tools() : {}),
  },
  stopWhen: stepCountIs(10),
  maxRetries: 0,
};

async function answer(prompt) {
  if (!settings.stream) return (await generateText({ ...options, prompt })).text;
  // A stream throws nothing: its errors come as parts, which an application shows in place of the answer.
  const run = streamText({ ...options, prompt, onError() {} });
  const errors = [];
  for await (const part of run.fullStream) if (part.type === "error") errors.push(part.error);
  if (errors.length) throw errors[0];
  return run.text;
}

const describe = (error) => (error instanceof Error ? `${error.name}: ${error.message}` : JSON.stringify(error));
for await (const line of createInterface({ input: process.stdin })) {
  const outcome = await answer(JSON.parse(line)).then(
    (answer) => ({ answer }),
    (error) => ({ error: describe(error) }),
  );
  console.log(JSON.stringify(outcome));
}
if (mcp) await mcp.close();
