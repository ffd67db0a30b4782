purpose: The real opencode is told that its prompt is too long, compacts the conversation and finishes.
sources: [anomalyco/opencode#27519]
parameters:
  version: ["1.19.5"]
driver: opencode@${version}
apis: [chat]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what is in the drawer.
    model:
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The drawer is full of wood]
    expect: {answer: overflow}
  # These words are from the client's own request for a summary.
  - user: You are a context summarization agent
    model:
      - text: We found much firewood in the drawer.
  - user: We found much firewood in the drawer
    model:
      - text: It is full of firewood.
