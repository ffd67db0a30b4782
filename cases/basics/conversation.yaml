purpose: The server takes its own answer back as history.
needed_by: [codex, opencode, openai-sdk]
turns:
  - user: Name the largest planet of the solar system.
    model:
      - text: Jupiter is the largest.
  - user: And which planet is the smallest one?
    model:
      - text: Mercury is the smallest.
