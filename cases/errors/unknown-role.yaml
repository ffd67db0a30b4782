purpose: A message with a role that does not exist is tolerated or gets a 4xx, never a 5xx or a broken stream.
apis: [chat, responses, messages]
turns:
  - history:
      - chat: [{role: narrator, content: It was a quiet afternoon.}]
        responses: [{role: narrator, content: It was a quiet afternoon.}]
        messages: [{role: narrator, content: It was a quiet afternoon.}]
    user: Carry the story on for one short sentence.
    model:
      - text: Then the bell rang.
    expect: {answer: served-or-refused}
