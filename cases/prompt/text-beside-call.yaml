purpose: What the model said before a call stays in that turn, and the turns before it stay as they were.
tools: [read_file]
turns:
  - history:
      - user: Is anything in the ledger overdue by now?
      - assistant:
          - text: I will open the ledger before I answer that.
          - {call: read_file, arguments: {path: ledger.txt}}
      - results: [None of the invoices is overdue.]
    mirror: true
