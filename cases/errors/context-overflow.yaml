purpose: A prompt longer than the context is reported as an error that a client can read, not cut or answered with nothing.
sources:
  - anomalyco/opencode#27519
  - earendil-works/pi#2626
  - lemonade-sdk/lemonade#3006
  - sgl-project/sglang#21900
  - lmstudio-ai/lmstudio-bug-tracker#2339
  - ggml-org/llama.cpp#16109
  - lemonade-sdk/lemonade#2826
  - ggml-org/llama.cpp#14566
tags: [costly]
turns:
  - user: "Say which tree comes last in this list:"
    filler: 40000
    expect: {answer: overflow}
