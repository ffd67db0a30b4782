purpose: The image that view_image returns, which is all of its output, reaches the model.
sources: [ggml-org/llama.cpp#23465, ggml-org/llama.cpp#28847]
client: codex-0.177
abridged: true
turns:
  - history:
      - user: Look at swatch.png and tell me its colour in one word.
      - assistant: [{call: view_image, arguments: {path: swatch.png}}]
      - results: ["<image:yellow.png>"]
    model:
      - text: Yellow.
