purpose: A model may write arguments in the schema's order, where that is not alphabetical.
stream: [true]
tools: [write_file]
turns:
  - user: Write the word ready to state.txt, giving the path first.
    request: {max_tokens: 96}
    model:
      - call: write_file
        arguments: {path: state.txt, content: ready}
    # JSON objects have no order, so a gateway may sort the schema, and a grammar then holds the model to that.
    expect: {agreed: false}
