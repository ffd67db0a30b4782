purpose: Parameters may be named like schema keywords or parts of a call, or differ only in punctuation.
stream: [true]
tools:
  - name: describe_field
    description: Describe a field.
    parameters:
      type: object
      properties:
        name: {type: string}
        type: {type: string}
        arguments: {type: string}
        properties: {type: integer}
        required: {type: boolean}
        max-size: {type: integer}
        max.size: {type: string}
        -i: {type: boolean}
      required: [name, type, arguments, properties, required, max-size, max.size, -i]
turns:
  - user: >-
      Describe the field with name age, type whole, arguments none, properties 2, required true, max-size 3,
      max.size small and -i false.
    request: {max_tokens: 256}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: describe_field
        arguments:
          {name: age, type: whole, arguments: none, properties: 2, required: true, max-size: 3, max.size: small, -i: false}
