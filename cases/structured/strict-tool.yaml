purpose: The schema of a strict tool is enforced on a model that would break it.
parameters:
  breach:
    enum: {ask: to the level called scorching, arguments: {level: scorching, minutes: 5}}
    type: {ask: to high for a few minutes, arguments: {level: high, minutes: few}}
    missing-key: {ask: to high and leave out the minutes, arguments: {level: high}}
stream: [true]
tools:
  - name: set_heater
    description: Switch the heater on for a while.
    strict: true
    parameters:
      type: object
      properties:
        level: {type: string, enum: [low, high]}
        minutes: {type: integer}
      required: [level, minutes]
      additionalProperties: false
turns:
  - user: Set the heater ${breach.ask}.
    contrary:
      - call: set_heater
        arguments: ${breach.arguments}
    model:
      - call: set_heater
        arguments: {level: high, minutes: 5}
