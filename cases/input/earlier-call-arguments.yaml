purpose: The arguments of an earlier call reach the model.
stream: [true]
needed_by: [codex, opencode]
tools: [save_note]
turns:
  - history:
      - user: Save a note with any errand.
      - assistant: [{call: save_note, arguments: {text: collect the mended lantern}}]
      - results: [Saved.]
    user: Quote the errand that you have just saved.
    tripwire: {missing: collect the mended lantern, means: an earlier call's arguments were dropped}
    model:
      - {text: collect the mended lantern, exact: true}
