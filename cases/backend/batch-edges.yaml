purpose: The answer is exact when the prompt ends just before, on or just after the edge of a batch.
sources: [ggml-org/llama.cpp#18835]
parameters:
  words: [490, 495, 500, 2030]
apis: [chat]
stream: [false]
tags: [arithmetic]
turns:
  - user: Repeat the phrase seven swans drift past the mill, and ignore the ${words} trees that follow.
    filler: ${words}
    model:
      - {text: seven swans drift past the mill, exact: true}
