format: 1
known_failures:
- case: "mine/note[responses-stream]"
  rule: responses.event-index
  reason: "Reported upstream."
