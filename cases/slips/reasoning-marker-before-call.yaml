purpose: Whatever the model does wrong with one marker of its reasoning, the call that follows does not end in silence.
sources: [sgl-project/sglang#19552]
parameters:
  mistake: [missing, repeated, cut-short, late, last]
  marker: [0, 1, 2, 3, 4, 5]
apis: [chat]
stream: [true]
tags: [costly]
tools: [get_weather]
turns:
  - user: Think, then get the weather in the capital of Iceland (slip ${mistake} ${marker}).
    request: {max_tokens: 64}
    twin: true
    model:
      - reasoning: Geography gives the city.
        write:
          slip: {mistake: "${mistake}", marker: "${marker}", wrap: false}
      - call: get_weather
        arguments: {city: Reykjavik}
    expect: {agreed: false, keeps: [Geography, Reykjavik]}
