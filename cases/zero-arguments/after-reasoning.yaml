purpose: A call with no arguments that directly follows the reasoning is a call.
sources: [ggml-org/llama.cpp#20650]
tools: [list_tasks]
turns:
  - user: Think about what is on my plate, then list the tasks with no arguments.
    model:
      - reasoning: No filter was asked for, so I pass none.
      - call: list_tasks
