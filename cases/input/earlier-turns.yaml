purpose: The first message of a long conversation that fits the context still reaches the model.
sources: [ollama/ollama#14259]
stream: [true]
turns:
  - history:
      - user: Remember that my locker number is 4816.
      - assistant: [{text: Noted.}]
      - user: I also have a bicycle.
      - assistant: [{text: Good to know.}]
    user: What is my locker number? Ignore the list of trees that follows.
    filler: 2500
    tripwire: {missing: my locker number is 4816, means: the oldest message was dropped}
    model:
      - {text: "4816", exact: true}
