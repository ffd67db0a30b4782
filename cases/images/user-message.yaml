purpose: An image in a user's message reaches the model, and the same words with another image do not get the first one.
stream: [false]
turns:
  - user: "Which colour fills this picture? Answer in one word. <image:yellow.png>"
    model: &answer
      - text: It is one plain colour.
  - fresh: true
    user: "Which colour fills this picture? Answer in one word. <image:green.png>"
    model: *answer
