purpose: An image in the output of a custom tool reaches the model.
apis: [responses]
not_on: {messages: the API has no custom tools}
stream: [true]
tools:
  - {type: custom, name: draw, description: Draw what the input describes.}
turns:
  - history:
      - user: Draw a square, and tell me in one word which colour it came out in.
      - assistant: [{call: draw, arguments: {input: a square}}]
      - results: ["The square is drawn now. <image:yellow.png>"]
    model:
      - text: Yellow.
