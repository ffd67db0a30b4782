purpose: The image that Read returns, which is all of its result, reaches the model.
sources: [ggml-org/llama.cpp#22536]
client: claude-code-plain
abridged: true
tools: [read_file]
turns:
  - history:
      - user: Read tile.png and tell me its colour in one word.
      - assistant: [{call: read_file, arguments: {path: tile.png}}]
      - results: ["<image:green.png>"]
    model:
      - text: Green.
