purpose: Reasoning, text and two calls in one turn each keep their own place.
tools: [read_file, run_shell]
request: {parallel_tool_calls: true}
turns:
  - user: With two calls at once, read the file go.mod and run the command `go version`.
    model:
      - reasoning: Neither step depends on the other.
      - text: I will check both.
      - call: read_file
        arguments: {path: go.mod}
      - call: run_shell
        arguments: {command: go version}
