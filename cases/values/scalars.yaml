purpose: Zero, false, null, fractions and integers beyond 2^53 keep their type and value.
sources: [lablup/mlxcel#1336]
tools:
  - name: log_reading
    description: Log a reading.
    parameters:
      type: object
      properties:
        degrees: {type: number}
        errors: {type: integer}
        retries: {type: [integer, "null"]}
        serial: {type: integer}
        urgent: {type: boolean}
      required: [degrees, errors, retries, serial, urgent]
turns:
  - user: Log a reading with errors 0, degrees -0.125, serial 9007199254740993, urgent false and retries null.
    model:
      - call: log_reading
        arguments: {degrees: -0.125, errors: 0, retries: null, serial: 9007199254740993, urgent: false}
