purpose: A note is saved, and the history reaches the model.
needed_by: [codex, opencode]
system: Keep every note short.
tools: [save_note]
request:
  chat: {seed: 1}
  responses: {metadata: {team: notes}}
turns:
  - history:
      - chat: [{role: user, content: I keep notes.}]
        responses: [{role: user, content: I keep notes.}]
    user: Save a note that says milk.
    tripwire: {missing: every note short, means: the system message was dropped}
    model:
      - call: save_note
        arguments: {text: milk}
  - results: [The note about milk is saved]
    model:
      - text: Saved.
