format: 2
judged:
- mode: scripted
  dialect: glm
  cases:
    "basics/text-answer": "chat-plain chat-stream"
- mode: scripted
  dialect: hermes
  cases:
    "basics/text-answer": "chat-plain chat-stream responses-plain responses-stream"
known_failures:
- case: "*[responses-stream*]"
  rule: responses.event-index
  reason: "No indexes."
  dialect: hermes
- case: "basics/text-answer[chat-plain]"
  rule: "chat.*"
