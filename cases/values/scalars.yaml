purpose: Zero, false, null, fractions and integers beyond 2^53 keep their type and value.
sources: [lablup/mlxcel#1336]
tools:
  - name: log_reading
    description: Log a reading.
    parameters:
      type: object
      properties:
        errors: {type: integer}
        degrees: {type: number}
        serial: {type: integer}
        urgent: {type: boolean}
        retries: {type: [integer, "null"]}
      required: [errors, degrees, serial, urgent, retries]
turns:
  - user: Log a reading with errors 0, degrees -0.125, serial 9007199254740993, urgent false and retries null.
    model:
      - call: log_reading
        arguments: {errors: 0, degrees: -0.125, serial: 9007199254740993, urgent: false, retries: null}
