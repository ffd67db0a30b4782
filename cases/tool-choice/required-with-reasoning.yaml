purpose: tool_choice required leaves the model room to reason before its call.
not_on: {messages: "it takes no forced call together with thinking"}
stream: [true]
tools: [get_weather]
request: {tool_choice: required}
turns:
  - user: Think about which city is the capital of Kenya, then get its weather.
    model:
      - reasoning: The capital of Kenya is Nairobi.
      - call: get_weather
        arguments: {city: Nairobi}
    # A server may also force the call from the first token.
    expect: {agreed: false}
