purpose: The answer is exact when the prompt ends just before, on or just after the edge of a batch.
sources: [ggml-org/llama.cpp#18835]
parameters:
  # The template and the request add about a dozen tokens, so these straddle 512 and 2048.
  words: [499, 500, 501, 502, 503, 504, 505, 2035, 2041]
apis: [chat]
not_on: {messages: "it is about the engine, which every API shares"}
stream: [false]
tags: [arithmetic]
turns:
  - user: Repeat the phrase seven swans drift past the mill, and ignore the ${words} trees that follow.
    filler: ${words}
    model:
      - {text: seven swans drift past the mill, exact: true}
