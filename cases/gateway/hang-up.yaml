purpose: When the client hangs up, the gateway cancels its own request.
stream: [true]
turns:
  - user: Before anything else, say that the line is open.
    model:
      - text: The line is open.
  - user: Tell me about the morning ferry, until I stop you.
    upstream: trickle
    model:
      - text: >-
          A ferry left the harbour at dawn with six cars, two bicycles and a crate of hens on its deck. It passed the
          red buoy, the old fort and the seal colony, and it reached the island just as the bakery there was opening.
