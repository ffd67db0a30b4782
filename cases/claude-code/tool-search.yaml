purpose: A tool that ToolSearch found, and that is still marked `defer_loading`, can be called.
client: claude-code
tools:
  - claude-code-search/*
  - name: mcp__harbour__tide
    description: Tell when the tide turns at a port.
    parameters:
      type: object
      properties:
        port: {type: string}
      required: [port]
    extra: {defer_loading: true}
turns:
  - history:
      - user: Find a tool for tides, and use it for the port of Brest.
      - messages:
          - role: assistant
            content: [{type: tool_use, id: call00001, name: ToolSearch, input: {query: tide}}]
          - role: user
            content:
              - type: tool_result
                tool_use_id: call00001
                content: [{type: tool_reference, tool_name: mcp__harbour__tide}]
    tripwire: {missing: Tell when the tide turns at a port, means: a tool that the search found was not shown to the model}
    model:
      - call: mcp__harbour__tide
        arguments: {port: Brest}
    expect: {answer: served-or-refused, wanted_by: Claude Code}
