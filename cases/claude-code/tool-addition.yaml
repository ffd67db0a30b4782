purpose: A system message with a tool_addition block, as Claude Code 2.1.273 sends, is served or gets a 400.
sources: [vllm-project/vllm#57324]
client: claude-code
tools:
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
      - user: When does the tide turn at the port of Cork?
      - messages:
          - role: system
            content:
              - {type: text, text: One more tool can be used.}
              - {type: tool_addition, tool: {type: tool_reference, name: mcp__harbour__tide}}
    model:
      - call: mcp__harbour__tide
        arguments: {port: Cork}
    expect: {answer: served-or-refused, wanted_by: Claude Code}
