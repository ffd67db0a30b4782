purpose: The server accepts its own call with no arguments as history.
sources: [ggml-org/llama.cpp#20650]
tools: [current_time]
turns:
  - user: Look at the clock and tell me whether it is still morning.
    model:
      - call: current_time
  - results: [The clock shows 09:41 in the morning]
    model:
      - text: Yes, it is 09:41.
