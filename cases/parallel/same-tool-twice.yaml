purpose: Two calls to one tool stay two calls, each with its own index and id.
sources: [ollama/ollama#15457]
tools: [write_file]
request: {parallel_tool_calls: true}
turns:
  - user: With two calls at once, write alpha to the file a.txt and beta to the file b.txt.
    model:
      - call: write_file
        arguments: {path: a.txt, content: alpha}
      - call: write_file
        arguments: {path: b.txt, content: beta}
