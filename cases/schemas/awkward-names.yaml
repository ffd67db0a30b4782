purpose: Parameters may be named like schema keywords or parts of a call, or differ only in punctuation.
stream: [true]
tools:
  - name: describe_field
    description: Describe a field.
    parameters:
      type: object
      properties:
        -i: {type: boolean}
        arguments: {type: string}
        max-size: {type: integer}
        max.size: {type: string}
        name: {type: string}
        properties: {type: integer}
        required: {type: boolean}
        type: {type: string}
      required: [-i, arguments, max-size, max.size, name, properties, required, type]
turns:
  - user: >-
      Describe the field with name age, type whole, arguments none, properties 2, required true, max-size 3,
      max.size small and -i false.
    request: {max_tokens: 256}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: describe_field
        arguments:
          {-i: false, arguments: none, max-size: 3, max.size: small, name: age, properties: 2, required: true, type: whole}
