purpose: A plain answer that the upstream cuts off ends in an error.
stream: [false]
turns:
  - user: Before anything else, say that the line is open.
    model:
      - text: The line is open.
  - user: Name the morning ferry, if the line holds.
    upstream: cut
    model:
      - text: It is called the Puffin.
