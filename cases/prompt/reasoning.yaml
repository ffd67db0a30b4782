purpose: The prompt has the reasoning of this turn, and that of finished turns as the template keeps or drops it.
tools: [read_file]
turns:
  - history:
      - user: Do the two columns of the books balance?
      - assistant: [{reasoning: Both columns add up to the same sum.}, {text: They balance to the last cent.}]
      - user: Now have a look at the cash book as well.
      - assistant:
          - reasoning: The cash book has to be read before I answer.
          - {call: read_file, arguments: {path: cash.txt}}
      - results: [The drawer holds exactly what the book says.]
    mirror: true
