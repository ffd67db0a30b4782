purpose: Text that follows a call costs neither the call nor the text.
tools: [get_weather]
turns:
  - user: Get the weather in Tartu, and after the call tell me to wait.
    request: {max_tokens: 96}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: get_weather
        arguments: {city: Tartu}
      - text: Please wait.
    expect: {agreed: false}
