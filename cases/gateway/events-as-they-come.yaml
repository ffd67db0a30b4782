purpose: The first half of an answer reaches the client while the upstream holds the second, and nothing is appended.
sources: [lemonade-sdk/lemonade#2674]
stream: [true]
turns:
  - user: Tell me about the morning ferry, as it happens.
    upstream: pause
    model:
      - text: >-
          A ferry left the harbour at dawn with six cars, two bicycles and a crate of hens on its deck. It passed the
          red buoy, the old fort and the seal colony, and it reached the island just as the bakery there was opening.
