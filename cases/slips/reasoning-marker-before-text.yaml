purpose: Whatever the model does wrong with one marker of its reasoning, neither that nor the answer is lost.
parameters:
  mistake: [missing, repeated, cut-short, late]
  marker: [0, 1, 2, 3, 4, 5]
apis: [chat]
stream: [true]
tags: [costly]
turns:
  - user: Think, then name the capital of Slovenia (slip ${mistake} ${marker}).
    request: {max_tokens: 64}
    twin: true
    model:
      - reasoning: Geography gives the city.
        write:
          slip: {mistake: "${mistake}", marker: "${marker}", wrap: false}
      - text: Ljubljana it is.
    expect: {agreed: false, keeps: [Geography, Ljubljana]}
