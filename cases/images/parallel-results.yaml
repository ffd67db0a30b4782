purpose: The images in the results of parallel calls reach the model in the order of those results.
stream: [false]
tools: [read_file]
turns:
  - history:
      - user: Read left.png and right.png, and name their colours in that order.
      - assistant:
          - {call: read_file, arguments: {path: left.png}}
          - {call: read_file, arguments: {path: right.png}}
      - results: ["The picture on the left: <image:white.png>", "The picture on the right: <image:red.png>"]
    model:
      - text: White, red.
