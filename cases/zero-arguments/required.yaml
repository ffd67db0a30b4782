purpose: "A call with no arguments satisfies `tool_choice: required`, and none are invented for it."
sources: [ggml-org/llama.cpp#20650]
tools: [list_tasks]
request: {tool_choice: required}
turns:
  - user: Show the whole task list, passing no arguments at all.
    model:
      - call: list_tasks
