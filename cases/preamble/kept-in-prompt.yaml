purpose: Joining a preamble to its call does not lose the preamble.
sources: [ggml-org/llama.cpp#19513]
tools: [read_file]
turns:
  - history:
      - user: Find out from settings.ini why the service is slow.
      - assistant:
          - text: My guess is an undersized connection pool.
          - call: read_file
            arguments: {path: settings.ini}
      - results: [connection_pool_size = 1]
    tripwire:
      missing: My guess is an undersized connection pool
      means: the text of an assistant turn that also made a call never reached the model
    model:
      - text: The pool holds only one connection.
