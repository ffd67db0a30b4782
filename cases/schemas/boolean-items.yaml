purpose: "`true` is a schema, under `items` too, and lets any item through."
stream: [true]
tools:
  - name: push_values
    description: Push values onto the stack.
    parameters:
      type: object
      properties:
        values: {type: array, items: true}
      required: [values]
turns:
  - user: Push the values 7 and 9 onto the stack.
    model:
      - call: push_values
        arguments: {values: [7, 9]}
