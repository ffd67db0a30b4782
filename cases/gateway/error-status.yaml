purpose: An error of the upstream keeps its meaning, and never becomes a 200.
sources: [lemonade-sdk/lemonade#2674]
parameters:
  status: [400, 429, 500, 503]
turns:
  - user: Before anything else, say that the line is open.
    model:
      - text: The line is open.
  - user: Ask the upstream for something that it will turn down.
    upstream: ${status}
