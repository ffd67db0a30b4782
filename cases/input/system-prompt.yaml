purpose: The system prompt reaches the model.
tags: [smoke]
needed_by: [codex, opencode, openai-sdk]
system: You work at a hotel desk. The wifi password is marzipan.
turns:
  - user: What is the wifi password of this hotel?
    tripwire: {missing: The wifi password is marzipan, means: the system prompt was dropped}
    model:
      - {text: marzipan, exact: true}
