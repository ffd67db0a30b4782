purpose: Text that only begins like a stop sequence is delivered, in the middle and at the very end.
apis: [chat, messages]
request:
  chat: {stop: [END OF REPORT]}
  messages: {stop_sequences: [END OF REPORT]}
turns:
  - user: Repeat these words exactly. END OF DAY comes before THE END
    model:
      - {text: END OF DAY comes before THE END, exact: true}
