purpose: Arguments may come in another order than the schema's.
tools: [write_file]
turns:
  - user: Write the word done to flag.txt, giving the content before the path.
    model:
      - call: write_file
        arguments: {content: done, path: flag.txt}
    # A server whose grammar holds the model to the schema's order is right too.
    expect: {agreed: false}
