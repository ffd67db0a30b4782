purpose: Of two user messages in a row, the first also reaches the model.
needed_by: [codex]
stream: [true]
turns:
  - history:
      - user: My train leaves from platform 14.
    user: Which platform does my train leave from?
    tripwire: {missing: leaves from platform 14, means: the first of two user messages was dropped}
    model:
      - {text: "14", exact: true}
