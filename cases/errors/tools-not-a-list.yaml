purpose: A `tools` that is not a list gets a 4xx, not an answer made without the tools.
turns:
  - user: Read the file VERSION with the tool.
    request:
      fields: {tools: read_file}
    expect: {answer: refused}
