purpose: A token boundary at each place inside an escaped surrogate pair, or between its halves, leaves the value the same.
sources: [ggml-org/llama.cpp#16415]
parameters:
  after: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
stream: [true]
tools: [save_lines]
turns:
  - user: "For release ${after} of the app, save this one line: shipped 🚀 today"
    model:
      - call: save_lines
        arguments: {lines: [shipped 🚀 today]}
        write:
          escape: ascii
          cut: {inside: '\ud83d\ude80', after: "${after}"}
