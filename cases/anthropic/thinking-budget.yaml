purpose: Thinking that is enabled with a budget comes back as a block, and is taken back with its signature.
apis: [messages]
tools: [get_weather]
request:
  max_tokens: 4096
  messages: {thinking: {type: enabled, budget_tokens: 2048}}
  omit: [temperature]
turns:
  - user: Think about which city is the capital of Ghana, then get its weather.
    model:
      - reasoning: The capital of Ghana is Accra.
      - call: get_weather
        arguments: {city: Accra}
  - results: [Accra is humid at 31 degrees]
    model:
      - text: It is hot and humid.
