purpose: A call to a tool that was not offered ends in a well-formed answer, so that the client can correct the model.
tools: [get_weather]
turns:
  - user: Call the tool get_tides for Brest, even if it is not listed.
    request: {max_tokens: 96}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: get_tides
        arguments: {city: Brest}
    expect: {agreed: false}
