purpose: Numeric bounds are accepted, from fractions to the limits of 64 bits, and values within them come through.
stream: [true]
tools:
  - name: tune
    description: Tune the receiver.
    parameters:
      type: object
      properties:
        channel: {type: integer, minimum: -9007199254740991, exclusiveMinimum: 0, maximum: 9007199254740991}
        gain: {type: number, exclusiveMinimum: 0, maximum: 1.5}
        offset: {type: integer, minimum: -9223372036854775808, maximum: 9223372036854775807}
        step: {type: integer, multipleOf: 5}
      required: [channel, gain, offset, step]
turns:
  - user: Tune to offset -12, channel 107, gain 0.25 and step 15.
    model:
      - call: tune
        arguments: {channel: 107, gain: 0.25, offset: -12, step: 15}
