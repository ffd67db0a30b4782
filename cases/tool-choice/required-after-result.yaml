purpose: tool_choice required also holds after a tool result, where the model would rather answer.
stream: [true]
tools: [get_weather]
request: {tool_choice: required}
turns:
  - history:
      - user: What is the weather in Graz?
      - assistant: [{call: get_weather, arguments: {city: Graz}}]
      - results: [Graz has light snow and no wind.]
    contrary:
      - text: It is snowing lightly.
    model:
      - call: get_weather
        arguments: {city: Graz}
