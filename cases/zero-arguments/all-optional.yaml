purpose: A tool whose parameters are all optional, called with none, gives a call with the arguments {}.
sources: [ggml-org/llama.cpp#20650]
tags: [smoke]
tools: [list_tasks]
turns:
  - user: List all my tasks, with no filter and no limit.
    model:
      - call: list_tasks
