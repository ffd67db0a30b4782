purpose: Each of several results stays with its call, and the user's text after them comes last.
tools: [read_file]
turns:
  - history:
      - user: Compare what the two offices have earned this year.
      - assistant:
          - {call: read_file, arguments: {path: north.txt}}
          - {call: read_file, arguments: {path: south.txt}}
      - results: [The northern office earned 410 euros., Down in the south they lost 95 euros.]
    user: Also say which of them did better.
    mirror: true
