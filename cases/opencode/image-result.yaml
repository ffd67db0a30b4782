purpose: The image that opencode sends in a user message, after the result that held it, reaches the model.
client: opencode
abridged: true
tools: [read_file]
turns:
  - history:
      - user: Read logo.png and tell me its colour in one word.
      - assistant: [{call: read_file, arguments: {path: logo.png}}]
      - results: ["The logo was read. <image:blue.png>"]
    model:
      - text: Blue.
