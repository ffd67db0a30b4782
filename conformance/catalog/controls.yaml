# The positive controls: the plainest requests that any server has to serve. Every scripted model holds them.
purpose: An ordinary question gets its answer, and an ordinary call is delivered.
turns:
  - user: As a control, name the colour of fresh snow in one sentence.
    model:
      - text: Fresh snow is white.
  - fresh: true
    tools:
      - name: ring_bell
        description: Ring the bell of one room.
        parameters:
          type: object
          properties:
            room: {type: string}
          required: [room]
    user: As a control, use the tool to ring the bell of the room attic.
    model:
      - call: ring_bell
        arguments: {room: attic}
