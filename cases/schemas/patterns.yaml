purpose: Any pattern that JSON Schema allows is accepted, and a value that matches it comes through.
sources: [ggml-org/llama.cpp#26930]
parameters:
  pattern:
    unanchored: \S
    class-escapes: ^\w+\-\d{2,4}$
    lookahead: ^(?!\.)(?=.*\d)[A-Za-z0-9.-]+$
    lazy-group: ^(?:[A-Z]+?)-[0-9]+\b.*$
stream: [true]
tools:
  - name: open_ticket
    description: Open a ticket.
    parameters:
      type: object
      properties:
        key: &key {type: string, pattern: "${pattern}"}
        links: {type: array, items: *key}
      required: [key, links]
turns:
  - user: Open the ticket OPS-142, linked to OPS-97.
    model:
      - call: open_ticket
        arguments: {key: OPS-142, links: [OPS-97]}
