purpose: Bounds on numbers and on the size of arrays, and the formats that OpenAI lists.
support: strict
keywords:
  minimum:
    - {schema: {type: integer, minimum: 10}, fits: [10, 987], breaks: [9]}
    - {name: a `minimum` of 0, schema: {type: integer, minimum: 0}, fits: [0], breaks: [-1]}
    - {name: a range across 0, schema: {type: integer, minimum: -20, maximum: 5}, fits: [-20, 0], breaks: [-21, 6]}
    - {name: a range of three digits, schema: {type: integer, minimum: 105, maximum: 230}, fits: [199, 230], breaks: [104, 231]}
    - {name: an integer's bounds written with a fraction, schema: {type: integer, minimum: 1.0, maximum: 9.0}, fits: [9], breaks: [10]}
    - {name: an integer's bound between two integers, schema: {type: integer, minimum: 1.5}, fits: [2], breaks: [1]}
    - {name: the bounds of a safe integer, schema: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}, fits: [-9007199254740991]}
    - {name: bounds on a number, schema: {type: number, minimum: 0, maximum: 1}, fits: [0.25, 1], breaks: [-0.5, 1.5]}
    - name: a bound on a nullable integer
      schema: {type: [integer, "null"], minimum: 1}
      fits: [1]
      breaks: [0]
  maximum:
    - {schema: {type: integer, maximum: 100}, fits: [100, -5], breaks: [101]}
    - {name: a `maximum` below 0, schema: {type: integer, maximum: -3}, fits: [-3], breaks: [-2]}
  exclusiveMinimum:
    - {schema: {type: integer, exclusiveMinimum: 0}, fits: [1], breaks: [0]}
    - name: exclusive bounds on a number
      builds_on: bounds on a number
      schema: {type: number, exclusiveMinimum: 0.5, exclusiveMaximum: 2.5}
      fits: [0.75, 2.25]
      breaks: [0.5, 2.5]
  exclusiveMaximum:
    - {schema: {type: integer, exclusiveMaximum: 8}, fits: [7], breaks: [8]}
  multipleOf:
    - {schema: {type: integer, multipleOf: 5}, fits: [35], breaks: [36]}
    - {name: "`multipleOf` a fraction", schema: {type: number, multipleOf: 0.25}, fits: [0.75], breaks: [0.3]}
  minItems:
    - {schema: {type: array, items: {type: integer}, minItems: 2}, fits: [[1, 2]], breaks: [[1]]}
    - {name: a `minItems` of 0, schema: {type: array, items: {type: integer}, minItems: 0}, fits: [[]]}
  maxItems:
    - {schema: {type: array, items: {type: integer}, maxItems: 2}, fits: [[1, 2]], breaks: [[1, 2, 3]]}
    - {name: a `maxItems` of 0, schema: {type: array, items: {type: integer}, maxItems: 0}, fits: [[]], breaks: [[1]]}
    - {name: a `maxItems` of thousands, schema: {type: array, items: {type: integer}, maxItems: 10000}, fits: [[1, 2]]}
  format:
    - {schema: {type: string, format: date}, fits: ["2026-02-28"], breaks: [next Friday]}
    - name: the format `date-time`
      schema: {type: string, format: date-time}
      fits: ["2026-02-28T09:30:00Z", "2026-02-28T09:30:00.123+01:00"]
      breaks: ["2026-02-28"]
    - {name: the format `time`, schema: {type: string, format: time}, fits: ["09:30:00Z"], breaks: [noon]}
    - {name: the format `duration`, schema: {type: string, format: duration}, fits: [P3DT4H], breaks: [3 days]}
    - {name: the format `email`, schema: {type: string, format: email}, fits: [ada@example.org], breaks: [nobody]}
    - {name: the format `hostname`, schema: {type: string, format: hostname}, fits: [mail.example.org], breaks: [no such host]}
    - {name: the format `ipv4`, schema: {type: string, format: ipv4}, fits: [192.0.2.7], breaks: [192.0.2]}
    - {name: the format `ipv6`, schema: {type: string, format: ipv6}, fits: ["2001:db8::7"], breaks: [seven]}
    - {name: the format `uuid`, schema: {type: string, format: uuid}, fits: [123e4567-e89b-12d3-a456-426614174000], breaks: [not a uuid]}
