purpose: Each tool reaches the upstream with its description and every keyword of its schema, or the request is refused.
stream: [true]
tools:
  - read_file
  - name: book_room
    description: Reserve a room at the inn.
    parameters:
      type: object
      properties:
        guest: {type: string, minLength: 1, maxLength: 5000, pattern: "^[A-Z]", description: Who will stay.}
        kind: {enum: [single, double], default: single}
        nights: {type: integer, minimum: 1, maximum: 30, multipleOf: 1}
        note: {anyOf: [{type: string, format: email}, {type: "null"}], title: Note}
        pets: {type: array, items: {$ref: "#/$defs/pet"}, minItems: 0, maxItems: 3}
        rate: {type: [number, "null"], exclusiveMinimum: 0}
        terms: {const: agreed}
      required: [guest]
      additionalProperties: false
      $defs:
        pet: {oneOf: [{const: cat}, {const: dog}]}
  - name: ring_bell
    description: Call the porter.
    strict: true
    parameters:
      type: object
      properties:
        times: {type: integer}
      required: [times]
      additionalProperties: false
turns:
  - user: Through the gateway, and with no tool, say that the inn is open.
    upstream: record
    model:
      - text: The inn is open.
    expect: {answer: served-or-refused}
