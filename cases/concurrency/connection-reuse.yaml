purpose: A connection that the server keeps open serves the next request too.
delivery: one-connection
tags: [smoke]
turns:
  - user: Name the first month of the year.
    model:
      - text: January.
  - user: Name the month that comes after it.
    model:
      - text: February.
  - user: Name the month that comes third.
    model:
      - text: March.
