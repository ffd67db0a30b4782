purpose: Once the reasoning has ended, an answer that mentions its tags keeps them.
dialects: [qwen-xml, glm]
stream: [true]
turns:
  - user: Think, then tell me which tags some models put around their reasoning.
    twin: true
    model:
      - reasoning: They are asking about markup.
      - text: They write `<think>` before it and `</think>` after it.
