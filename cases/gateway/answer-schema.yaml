purpose: The schema of an answer reaches the upstream whole, or the request is refused.
stream: [true]
request:
  json_output:
    type: object
    properties:
      moons: {type: integer}
    required: [moons]
    additionalProperties: false
turns:
  - user: Through the gateway, count the moons of Mars, as JSON.
    upstream: record
    model:
      - text: '{"moons": 2}'
    expect: {answer: served-or-refused}
