purpose: "`tool_choice: required` means at least one call, not exactly one."
tools: [read_file]
request: {tool_choice: required, parallel_tool_calls: true}
turns:
  - user: Read the files LICENSE and NOTICE, with two calls at once.
    model:
      - call: read_file
        arguments: {path: LICENSE}
      - call: read_file
        arguments: {path: NOTICE}
