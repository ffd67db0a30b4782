purpose: A token boundary at each place inside \uXXXX leaves the value the same.
sources: [ggml-org/llama.cpp#16415]
parameters:
  after: [1, 2, 3, 4, 5]
stream: [true]
# An array, because XML-like dialects write only nested strings as JSON.
tools: [save_lines]
turns:
  - user: "For entry ${after} of the index, save this one line: pages 31–48"
    model:
      - call: save_lines
        arguments: {lines: [pages 31–48]}
        write:
          escape: ascii
          cut: {inside: '\u2013', after: "${after}"}
