purpose: With `prefixItems` beside `items`, as zod writes a tuple with a rest, the first item keeps its own type.
stream: [true]
tools:
  - name: add_row
    description: Add a row of a label and its numbers.
    parameters:
      type: object
      properties:
        row: {type: array, prefixItems: [{type: string}], items: {type: integer}}
      required: [row]
turns:
  - user: Add a row with the label oak and the numbers 3 and 5.
    model:
      - call: add_row
        arguments: {row: [oak, 3, 5]}
