purpose: The real opencode 2 is told that its prompt is too long, compacts the conversation and finishes.
sources: [anomalyco/opencode#27519]
parameters:
  version: ["2.2.5"]
driver: opencode-2@${version}
apis: [chat]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what is in the locker.
    model:
      - call: shell
        arguments: {command: sh unpack.sh}
  - results: [The locker is full of wood]
    expect: {answer: overflow}
  # These words are from the client's own request for a summary.
  - user: You MUST summarize the conversation above
    model:
      - text: "## Objective\nWe found much firewood in the locker."
  - user: We found much firewood in the locker
    model:
      - text: It is full of firewood.
