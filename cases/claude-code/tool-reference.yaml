purpose: A result that is only a tool_reference tells the model what was found, and does not reach it empty.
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
      - &question {user: "Search for a tool about tides, and only say whether there is one."}
      - messages:
          - &search
            role: assistant
            content: [{type: tool_use, id: call00001, name: ToolSearch, input: {query: tide}}]
          - {role: user, content: [{type: tool_result, tool_use_id: call00001, content: ""}]}
    model: &answer
      - text: I have searched.
    expect: {answer: served-or-refused}
  - fresh: true
    history:
      - *question
      - messages:
          - *search
          - role: user
            content:
              - type: tool_result
                tool_use_id: call00001
                content: [{type: tool_reference, tool_name: mcp__harbour__tide}]
    model: *answer
    expect: {answer: served-or-refused, more_input: 3}
