purpose: The blank line that ends a preamble is returned as written, so that the replayed turn is what the model said.
sources: [ggml-org/llama.cpp#19513]
tools: [read_file]
turns:
  - user: Announce the next file, leave a blank line, then read the file second.c.
    model:
      - text: "Next one:\n\n"
        exact: true
      - call: read_file
        arguments: {path: second.c}
