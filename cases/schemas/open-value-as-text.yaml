purpose: A parameter with no type takes plain text, which tagged formats write without quotes.
stream: [true]
tools:
  - name: set_option
    description: Set the option to a value.
    parameters:
      type: object
      properties:
        value: {description: Any value.}
      required: [value]
turns:
  - user: "Set the option to the text: dark blue"
    model:
      - call: set_option
        arguments: {value: dark blue}
