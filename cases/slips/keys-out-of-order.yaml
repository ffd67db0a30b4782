purpose: Arguments may come in another order than the schema's.
tools: [write_file]
turns:
  - user: Write the word done to flag.txt, giving the content before the path.
    request: {max_tokens: 96}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: write_file
        arguments: {content: done, path: flag.txt}
    # A server whose grammar holds the model to the schema's order is right too.
    expect: {agreed: false}
