purpose: Two calls with the same name and arguments are not merged into one.
tools:
  - name: roll_die
    description: Roll one die.
    parameters:
      type: object
      properties:
        sides: {type: integer}
      required: [sides]
request: {parallel_tool_calls: true}
turns:
  - user: Roll a die of 6 sides twice, with two calls at once.
    model:
      - call: roll_die
        arguments: {sides: 6}
      - call: roll_die
        arguments: {sides: 6}
