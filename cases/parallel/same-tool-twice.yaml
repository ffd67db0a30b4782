purpose: Two calls to one tool stay two calls, each with its own index and id.
sources: [ollama/ollama#15457]
tools: [save_file]
request: {parallel_tool_calls: true}
turns:
  - user: With two calls at once, write alpha to the file a.txt and beta to the file b.txt.
    model:
      - call: save_file
        arguments: {file: a.txt, text: alpha}
      - call: save_file
        arguments: {file: b.txt, text: beta}
