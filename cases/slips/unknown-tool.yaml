purpose: A call to a tool that was not offered ends in a well-formed answer, so that the client can correct the model.
tools: [get_weather]
turns:
  - user: Call the tool get_tides for Brest, even if it is not listed.
    model:
      - call: get_tides
        arguments: {city: Brest}
    expect: {agreed: false}
