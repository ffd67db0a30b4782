purpose: No reasoning or text is lost at the seams, whether it comes in long tokens or a character at a time.
sources: [vllm-project/vllm#43055]
parameters:
  split: [whole, every-character]
stream: [true]
tools: [add]
turns:
  - user: Think, say what you will do, then add 19 and 23 with the tool (sample ${split}).
    model:
      - reasoning: A job for the tool.
        write: {split: "${split}"}
      - text: Summing now.
        write: {split: "${split}"}
      - call: add
        arguments: {a: 19, b: 23}
