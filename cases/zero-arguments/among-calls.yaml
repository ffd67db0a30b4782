purpose: Calls with no arguments before and after an ordinary call neither vanish nor take its arguments.
sources: [ggml-org/llama.cpp#20650, sgl-project/sglang#37921]
tools: [current_time, get_weather, list_tasks]
request: {parallel_tool_calls: true}
turns:
  - user: With three calls at once, get the time, get the weather in Hanoi, and list all tasks with no arguments.
    model:
      - call: current_time
      - call: get_weather
        arguments: {city: Hanoi}
      - call: list_tasks
