purpose: A conversation may open with the assistant's greeting.
stream: [true]
system: You are the help desk of a museum that closes at five.
turns:
  - history:
      - assistant: [{text: Welcome to the museum. How can I help?}]
    user: At what time does the museum close?
    model:
      - text: It closes at five.
