purpose: Whatever the model does wrong with one marker of a call, the agent gets that call or its text.
parameters:
  mistake: [missing, repeated, cut-short, late]
  marker: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
apis: [chat]
stream: [true]
tags: [costly]
tools: [get_weather]
turns:
  - user: Get the weather in Trondheim (slip ${mistake} ${marker}).
    request: {max_tokens: 64}
    twin: true
    model:
      - call: get_weather
        arguments: {city: Trondheim}
        write:
          slip: {mistake: "${mistake}", marker: "${marker}", wrap: false}
    expect: {agreed: false, keeps: [Trondheim]}
