purpose: A preamble and its two calls from an earlier session are one assistant turn in the prompt.
sources: [ggml-org/llama.cpp#19513]
tools: [read_file]
turns:
  - history:
      - user: Read the headers queue.h and stack.h, then the file heap.h.
      - assistant:
          - text: "First the two small headers:"
          - call: read_file
            arguments: {path: queue.h}
          - call: read_file
            arguments: {path: stack.h}
      - results: [void enqueue(struct queue *waiting);, void push(struct stack *pending);]
    tripwire:
      found: "the two small headers:<end-of-turn>"
      means: a preamble and its calls were rendered as separate assistant turns, which teaches the model to stop after a preamble
    model:
      - call: read_file
        arguments: {path: heap.h}
