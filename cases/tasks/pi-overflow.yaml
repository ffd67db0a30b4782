purpose: The real pi is told that its prompt is too long, compacts the conversation and finishes.
sources: [earendil-works/pi#2626]
parameters:
  version: ["1.11.0"]
driver: pi@${version}
apis: [chat, responses, messages]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what is in the cellar.
    model:
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The cellar is full of wood]
    expect: {answer: overflow}
  # These words are from the client's own request for a summary.
  - user: You are a context summarization assistant
    model:
      - text: We found much firewood in the cellar.
  - user: We found much firewood in the cellar
    model:
      - text: It is full of firewood.
