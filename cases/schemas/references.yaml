purpose: References are followed to type a value, whether they point to $defs, definitions or another property.
parameters:
  target:
    defs: "#/$defs/Point"
    definitions: "#/definitions/Point"
    property: "#/properties/start"
stream: [true]
tools:
  - name: draw_line
    description: Draw a line.
    parameters:
      type: object
      properties:
        start: &point
          type: object
          properties:
            x: {type: integer}
            y: {type: integer}
          required: [x, y]
        stop: {$ref: "${target}"}
      required: [start, stop]
      $defs: {Point: *point}
      definitions: {Point: *point}
turns:
  - user: Draw a line from x 1, y 2 to x 8, y 5.
    model:
      - call: draw_line
        arguments: {start: {x: 1, y: 2}, stop: {x: 8, y: 5}}
