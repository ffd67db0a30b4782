purpose: Four requests that each fit a context of 4096 tokens, but together do not, never make each other fail.
sources: [ggml-org/llama.cpp#23652]
delivery: overlap
tags: [costly]
apis: [chat]
not_on: {messages: "it is about the engine, which every API shares"}
stream: [true]
turns:
  - user: Count from 10 to 34, and ignore the trees that follow.
    filler: 1500
    model:
      - text: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34
    expect: {answer: served-or-refused}
  - user: Count from 30 to 54, and ignore the trees that follow.
    filler: 1500
    model:
      - text: 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54
    expect: {answer: served-or-refused}
  - user: Count from 50 to 74, and ignore the trees that follow.
    filler: 1500
    model:
      - text: 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74
    expect: {answer: served-or-refused}
  - user: Count from 70 to 94, and ignore the trees that follow.
    filler: 1500
    model:
      - text: 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94
    expect: {answer: served-or-refused}
