purpose: Reasoning that is sent back in the middle of a tool loop reaches the model.
sources: [ggml-org/llama.cpp#20120]
stream: [true]
tools: [read_file]
turns:
  - user: Think first, then read tides.txt and tell me when high water is.
    model:
      - reasoning: The tide table should list high water.
      - call: read_file
        arguments: {path: tides.txt}
  - results: [High water is at noon today.]
    tripwire: {missing: The tide table should list high water, means: the reasoning before the call was dropped}
    model:
      - reasoning: That settles it.
      - text: At noon.
