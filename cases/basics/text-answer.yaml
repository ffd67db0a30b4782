purpose: A question gets its answer, in a well-formed body or stream.
sources:
  - BerriAI/litellm#29286
  - router-for-me/CLIProxyAPI#6007
  - openai/openai-node#2725
  - abetlen/llama-cpp-python#1188
  - coder/coder#28185
  - theopenco/llmgateway#2334
  - mudler/LocalAI#1194
  - ollama/ollama#4357
  - BerriAI/litellm#22102
  - ggml-org/llama.cpp#20607
  - ollama/ollama#17531
  - lemonade-sdk/lemonade#3448
  - BerriAI/litellm#40578
  - cline/cline#10148
tags: [smoke]
needed_by: [codex, opencode, openai-sdk]
turns:
  - user: Name the capital of Portugal in one sentence.
    model:
      - text: The capital of Portugal is Lisbon.
