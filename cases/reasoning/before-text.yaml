purpose: Reasoning is kept apart from the answer.
sources: [ollama/ollama#17101, BerriAI/litellm#32357, BerriAI/litellm#30765, ggml-org/llama.cpp#18542]
tags: [smoke]
needed_by: [codex, opencode]
turns:
  - user: Think it over, then say whether 221 is prime.
    model:
      - reasoning: Thirteen times seventeen gives 221.
      - text: No, it is not prime.
