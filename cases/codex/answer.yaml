purpose: The first request of a Codex session is served whole, with its several system-level messages, namespaces and web_search.
sources: [lemonade-sdk/lemonade#2674, ggml-org/llama.cpp#20607, BerriAI/litellm#22102]
parameters:
  version: ["0.144", "0.177"]
client: codex-${version}
turns:
  - user: Without running anything, tell me in one sentence what a linter does.
    tripwire:
      missing:
        - You are a coding agent in a terminal
        - No skills are installed in this workspace
        - Commands run in a sandbox that can read
        - The workspace is /home/dev/project
      means: one of the messages that Codex opens with never reached the model
    model:
      - text: A linter reads source code and points out likely mistakes.
