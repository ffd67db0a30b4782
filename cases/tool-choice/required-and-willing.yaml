purpose: With tool_choice required, the model's own choice among the tools comes through unchanged.
tools: [get_weather, add, read_file]
request: {tool_choice: required}
turns:
  - user: Use the right tool to add 340 and 58.
    model:
      - call: add
        arguments: {a: 340, b: 58}
