purpose: An answer that looks like server-sent events does not end or confuse the stream that carries it.
stream: [true]
turns:
  - user: Show the last lines of a failed event stream, with its DONE marker, then one closing remark.
    model:
      - text: "event: error\ndata: {\"error\": {\"message\": \"example\"}}\n\ndata: [DONE]\n\nNothing follows the marker."
