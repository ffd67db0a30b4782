purpose: With three MCP servers configured, Codex gets a call that it can route, and its replay is accepted.
sources: [ollama/ollama#15921, ggml-org/llama.cpp#23229]
parameters:
  version: ["0.144", "0.177"]
client: codex-${version}
mcp: [backlog-1.28, everything, playwright]
turns:
  - user: Use the echo tool of the everything server with the message lighthouse.
    model:
      - call: echo
        namespace: mcp__everything
        arguments: {message: lighthouse}
  - results: [The server sent back the word lighthouse]
    model:
      - text: It echoed lighthouse.
