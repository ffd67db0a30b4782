purpose: On Responses and Messages too, a call does not end in silence if the model leaves out a marker of its reasoning.
sources: [sgl-project/sglang#19552]
parameters:
  marker: [0, 1, 2, 3, 4, 5]
apis: [responses, messages]
not_on: {chat: slips/reasoning-marker-before-call has it}
stream: [true]
tags: [costly]
tools: [get_weather]
turns:
  - user: Think, then get the weather in the capital of Slovakia (slip ${marker}).
    request: {max_tokens: 64}
    model:
      - reasoning: Geography gives the city.
        write:
          slip: {mistake: missing, marker: "${marker}", wrap: false}
      - call: get_weather
        arguments: {city: Bratislava}
    expect: {agreed: false, keeps: [Geography, Bratislava]}
