purpose: An upstream that stops half-way ends in an error, and no retry repeats what the client already has.
sources: [BerriAI/litellm#40578]
parameters:
  how: [cut, cut-once, end-early, stall]
stream: [true]
turns:
  - user: Before anything else, say that the line is open.
    model:
      - text: The line is open.
  - user: Tell me about the morning ferry, if the line holds.
    upstream: ${how}
    model:
      - text: >-
          A ferry left the harbour at dawn with six cars, two bicycles and a crate of hens on its deck. It passed the
          red buoy, the old fort and the seal colony, and it reached the island just as the bakery there was opening.
