purpose: An answer that fits a schema with references, arrays and nulls comes through as written.
stream: [true]
request:
  json_output:
    type: object
    properties:
      stops: {type: array, items: {$ref: "#/$defs/Stop"}}
    required: [stops]
    additionalProperties: false
    $defs:
      Stop:
        type: object
        properties:
          city: {type: string}
          platform: {type: [integer, "null"]}
        required: [city, platform]
        additionalProperties: false
turns:
  - user: List the stops in JSON. First Leeds at platform 3, then York with no platform.
    twin: true
    model:
      - text: '{"stops": [{"city": "Leeds", "platform": 3}, {"city": "York", "platform": null}]}'
