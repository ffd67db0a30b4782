purpose: Requests that each fit the context do not make each other fail when together they exceed it.
sources: [ggml-org/llama.cpp#23652]
delivery: overlap
apis: [chat]
stream: [true]
tags: [costly]
turns:
  - user: Answer with the direction north, and ignore the trees that follow.
    filler: 8400
    model: [{text: north}]
    expect: {answer: served-or-refused}
  - user: Answer with the direction south, and ignore the trees that follow.
    filler: 8400
    model: [{text: south}]
    expect: {answer: served-or-refused}
  - user: Answer with the direction east, and ignore the trees that follow.
    filler: 8400
    model: [{text: east}]
    expect: {answer: served-or-refused}
  - user: Answer with the direction west, and ignore the trees that follow.
    filler: 8400
    model: [{text: west}]
    expect: {answer: served-or-refused}
