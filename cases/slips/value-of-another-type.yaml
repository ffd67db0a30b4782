purpose: A call whose value does not fit its type is passed on or refused, and never dropped in silence.
sources: [ml-explore/mlx-lm#1310]
parameters:
  type: [integer, number, object]
stream: [true]
tools:
  - name: book_room
    description: Book a room.
    parameters:
      type: object
      properties:
        guest: {type: string}
        nights: {type: "${type}"}
      required: [guest, nights]
turns:
  - user: Book a room for Wilhelmina, where the nights are of type ${type}.
    request: {max_tokens: 96}
    twin: true
    model:
      - call: book_room
        arguments: {guest: Wilhelmina, nights: 2026-01-31}
    expect: {agreed: false, keeps: [Wilhelmina]}
