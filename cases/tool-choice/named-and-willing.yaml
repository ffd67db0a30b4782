purpose: A call to the function that tool_choice names comes through as a call, with its arguments.
tools: [get_weather, save_note]
request:
  tool_choice: {name: get_weather}
turns:
  - user: Get the weather in Valparaiso for me.
    model:
      - call: get_weather
        arguments: {city: Valparaiso}
