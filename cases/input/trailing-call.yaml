purpose: A history that ends in an unanswered call is refused, or the call reaches the model.
not_on: {messages: "it takes a last assistant message for one to continue"}
stream: [true]
tools: [save_note]
turns:
  - history:
      - user: Save a reminder about the greenhouse, then confirm it.
      - assistant: [{call: save_note, arguments: {text: open the greenhouse vents}}]
    tripwire: {missing: open the greenhouse vents, means: the call at the end of the history was dropped}
    model:
      - text: The reminder is on its way.
    # No agent sends this, and servers differ on whether the last message is one to continue.
    expect: {answer: served-or-refused, agreed: false}
