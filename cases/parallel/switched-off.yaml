purpose: "With `parallel_tool_calls: false`, a model that tries two calls yields at most one."
tools: [get_weather]
request: {parallel_tool_calls: false}
turns:
  - user: Get the weather in Accra and in Dakar.
    contrary:
      - call: get_weather
        arguments: {city: Accra}
      - call: get_weather
        arguments: {city: Dakar}
    model:
      - call: get_weather
        arguments: {city: Accra}
