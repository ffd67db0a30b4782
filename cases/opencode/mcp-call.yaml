purpose: With three MCP servers configured, opencode gets a call whose name has a hyphen, and its replay is accepted.
sources: [docker/model-runner#534]
client: opencode
mcp: [backlog-1.28, everything, playwright]
turns:
  - user: Use the get-sum tool of the everything server with a 19 and b 23.
    model:
      - call: everything_get-sum
        arguments: {a: 19, b: 23}
  - results: [Nineteen and twenty-three make 42]
    model:
      - text: The sum is 42.
