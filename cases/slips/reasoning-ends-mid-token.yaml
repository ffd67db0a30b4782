purpose: No reasoning is lost when its last words, its closing marker and the first text come in one step.
sources: [vllm-project/vllm#43055]
dialects: [qwen-xml, glm]
turns:
  - user: Think, then tell me what half of ninety is.
    request: {max_tokens: 96}
    model:
      - raw:
          qwen-xml: [<think>, "\nHalve", " ninety\n</think>\n\nIt", " is 45."]
          glm: [<think>, Halve, " ninety</think>It", " is 45."]
    expect:
      # The marker is spelt in ordinary text here, which a server that knows it by its token id need not see.
      agreed: false
      reply:
        - reasoning: Halve ninety
        - text: It is 45.
