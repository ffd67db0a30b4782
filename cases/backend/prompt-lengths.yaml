purpose: The start of a prompt still decides the answer when the prompt spans one, two or many batches.
sources: [ggml-org/llama.cpp#18835, vllm-project/vllm#50881]
parameters:
  words: [40, 600, 1100, 2100, 4200]
apis: [chat]
not_on: {messages: "it is about the engine, which every API shares"}
stream: [true]
tags: [arithmetic]
turns:
  - user: Repeat the phrase copper kettle sings at dawn, and ignore the ${words} trees that follow.
    filler: ${words}
    model:
      - {text: copper kettle sings at dawn, exact: true}
