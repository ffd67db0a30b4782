purpose: Large bounds on the size of an array are accepted, also where they multiply.
sources: [ggml-org/llama.cpp#25746, docker/model-runner#534]
parameters:
  rows:
    many: {type: array, maxItems: 10000, items: {type: array, items: {type: string}}}
    multiplied:
      type: array
      minItems: 1
      maxItems: 100
      items: {type: array, maxItems: 100, items: {type: string, minLength: 1, maxLength: 500}}
stream: [true]
tools:
  - name: add_rows
    description: Add rows of cells to the table.
    parameters:
      type: object
      properties:
        rows: ${rows}
      required: [rows]
request: {tool_choice: required}
turns:
  - user: Add one row with the two cells left and right.
    contrary:
      - text: I would rather not add it.
    model:
      - call: add_rows
        arguments: {rows: [[left, right]]}
