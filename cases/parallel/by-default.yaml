purpose: Several calls are allowed when parallel_tool_calls is left out, since it defaults to true.
sources: [ggml-org/llama.cpp#20650]
tools: [get_weather]
turns:
  - user: Get the weather in Lima and in Quito, with two calls at once.
    model:
      - call: get_weather
        arguments: {city: Lima}
      - call: get_weather
        arguments: {city: Quito}
