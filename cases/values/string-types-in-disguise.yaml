purpose: Digits stay a string where the schema says string through a union with null, a reference or an enum.
sources: [lablup/mlxcel#1336]
parameters:
  schema:
    type-list: {type: [string, "null"]}
    any-of: {anyOf: [{type: string}, {type: "null"}]}
    reference: {$ref: "#/$defs/Pin"}
    enum: {enum: ["4071", "9000"]}
stream: [true]
tools:
  - name: enter_pin
    description: Enter a PIN.
    parameters:
      type: object
      properties:
        pin: ${schema}
      required: [pin]
      $defs:
        Pin: {type: string}
turns:
  - user: Enter the PIN 4071 on the keypad.
    model:
      - call: enter_pin
        arguments: {pin: "4071"}
