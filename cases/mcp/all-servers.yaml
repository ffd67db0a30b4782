purpose: The 95 tools of seven MCP servers are accepted together, and the last of them can be called.
sources: [docker/model-runner#534, ggml-org/llama.cpp#25895]
stream: [true]
mcp: [backlog-1.52, context7, everything, filesystem, git, memory, playwright]
turns:
  - user: Wait in the browser for the text Ready to appear, giving no time.
    model:
      - call: playwright_browser_wait_for
        arguments: {text: Ready}
