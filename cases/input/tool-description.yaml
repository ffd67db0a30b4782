purpose: The description of the last of several tools reaches the model.
stream: [true]
needed_by: [codex, opencode, openai-sdk]
tools:
  - get_weather
  - read_file
  - name: ring_bell
    description: Ring a bell. The bell for lunch is number 58.
    parameters:
      type: object
      properties:
        bell: {type: integer}
      required: [bell]
turns:
  - user: Ring the bell that announces lunch.
    tripwire: {missing: The bell for lunch is number 58, means: a tool or its description was dropped}
    model:
      - call: ring_bell
        arguments: {bell: 58}
