purpose: Both of Codex's requests to compact get a summary or a 4xx, and never erase the history.
apis: [responses]
not_on: {messages: Claude Code compacts with an ordinary request}
stream: [true]
sent_by: [codex]
turns:
  - history:
      - user: We are repainting the shed.
      - assistant: [{text: Which colour?}]
    user: Dark green, like the fence.
    also: [compaction_trigger, compact]
    model:
      - text: Dark green it is.
