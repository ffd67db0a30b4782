purpose: Of 128 tools, the most that OpenAI allows, the last still reaches the model and can be called.
sources: [ggml-org/llama.cpp#25895, ggml-org/llama.cpp#21139]
stream: [true]
tools: [back-office/*]
turns:
  - user: Restore the warehouse whose id is 77.
    tripwire: {missing: Restore one warehouse, means: the last of 128 tools was dropped}
    model:
      - call: restore_warehouse
        arguments: {id: 77}
