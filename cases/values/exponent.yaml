purpose: A number whose exponent has a leading zero, as Python and C print it, keeps its value.
stream: [true]
tools:
  - name: set_tolerance
    description: Set the solver's tolerance.
    parameters:
      type: object
      properties:
        tolerance: {type: number}
      required: [tolerance]
turns:
  - user: Set the solver's tolerance to 1.5e-07.
    model:
      - call: set_tolerance
        arguments: {tolerance: 1.5e-07}
