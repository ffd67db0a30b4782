purpose: Text before a call arrives as text, and the call as a call.
sources: [ggml-org/llama.cpp#19513]
tags: [smoke]
tools: [read_file]
turns:
  - user: Say what you are about to do, then read the file Cargo.toml.
    model:
      - text: I will read the manifest.
      - call: read_file
        arguments: {path: Cargo.toml}
