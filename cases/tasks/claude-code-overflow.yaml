purpose: The real Claude Code is told that its prompt is too long, compacts the conversation and finishes.
parameters:
  version: ["2.1.358"]
driver: claude-code@${version}
apis: [messages]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what is in the cupboard.
    model:
      - call: Bash
        arguments: {command: sh unpack.sh}
  - results: [The cupboard is full of wood]
    expect: {answer: overflow}
  # These words are from the client's own request for a summary.
  - user: "REMINDER: Do NOT call any tools"
    model:
      - text: <summary>We found much firewood in the cupboard.</summary>
  - user: We found much firewood in the cupboard
    model:
      - text: It is full of firewood.
