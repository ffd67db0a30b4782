purpose: Seven MCP servers are accepted together as Codex's namespaces, and a function of the last can be called.
sources: [ggml-org/llama.cpp#23229, ggml-org/llama.cpp#25895]
client: codex-0.177
mcp: [backlog-1.52, context7, everything, filesystem, git, memory, playwright]
turns:
  - user: Use the playwright server to press the key Escape.
    model:
      - call: browser_press_key
        namespace: mcp__playwright
        arguments: {key: Escape}
