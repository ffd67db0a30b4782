purpose: A JSON answer with the keys name and arguments stays an answer.
stream: [true]
request:
  json_output:
    type: object
    properties:
      arguments: {type: array, items: {type: string}}
      name: {type: string}
    required: [arguments, name]
    additionalProperties: false
turns:
  - user: Split the command line grep -n into its name and arguments, in JSON.
    model:
      - text: '{"arguments": ["-n"], "name": "grep"}'
