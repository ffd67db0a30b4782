purpose: The system message that Claude Code puts after the user's reaches the model, or gets a 400, and is never dropped.
sources: [ollama/ollama#17774, lmstudio-ai/lmstudio-bug-tracker#1399]
client: claude-code
turns:
  - history:
      - user: Which folder are we working in today?
      - system: The working directory is /home/dev/orchard.
    tripwire: {missing: The working directory is /home/dev/orchard, means: a later system message was dropped}
    model:
      - {text: /home/dev/orchard, exact: true}
    expect: {answer: served-or-refused, wanted_by: Claude Code}
