purpose: The images in a tool's result reach the model with the text beside them, also on later turns.
sources: [ggml-org/llama.cpp#23465]
stream: [true]
tools: [read_file]
turns:
  - history:
      - user: Read flags.pdf and then seal.png, and name the colours of the three pictures, in order.
      - assistant: [{call: read_file, arguments: {path: flags.pdf}}]
      - results: ["Picture of page one: <image:green.jpg> Picture of page two: <image:white.png>"]
      - assistant: [{call: read_file, arguments: {path: seal.png}}]
      - results: ["<image:blue.png> That is the whole of the seal."]
    model:
      - text: Green, white, blue.
