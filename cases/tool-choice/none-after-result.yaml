purpose: With tool_choice none, earlier tool results still reach the model.
stream: [true]
tools: [read_file]
request: {tool_choice: none}
turns:
  - history:
      - user: Read shed.txt.
      - assistant: [{call: read_file, arguments: {path: shed.txt}}]
      - results: [The shed is painted vermilion.]
    user: Going by that file, what colour is the shed?
    tripwire: {missing: shed is painted vermilion, means: a tool result was dropped along with the tools}
    model:
      - {text: vermilion, exact: true}
