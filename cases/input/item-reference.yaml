purpose: A reference to a stored item that does not exist is refused, not skipped.
sources: [ollama/ollama#15404]
apis: [responses]
not_on: {messages: "the API has no such field"}
needs: [item-references]
stream: [true]
turns:
  - history:
      - responses:
          - {type: item_reference, id: msg_00000000000000000000000000000000}
    user: Summarise the stored message above in a few words.
    model:
      - text: I see no stored message.
    expect: {answer: refused}
