purpose: With three MCP servers and no tool search, Claude Code gets a call that it can route, and its replay is accepted.
client: claude-code-plain
tools: [claude-code/*]
mcp: [backlog-1.28, everything, playwright]
turns:
  - user: Use the get-sum tool of the everything server with a 31 and b 12.
    model:
      - call: mcp__everything__get-sum
        arguments: {a: 31, b: 12}
  - results: [Thirty-one and twelve make 43]
    model:
      - text: The sum is 43.
