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
          town: {type: string}
          platform: {type: [integer, "null"]}
        required: [town, platform]
        additionalProperties: false
turns:
  - user: List the stops in JSON. First Leeds at platform 3, then York with no platform.
    twin: true
    model:
      - text: '{"stops": [{"town": "Leeds", "platform": 3}, {"town": "York", "platform": null}]}'
