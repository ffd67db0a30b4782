purpose: A JSON answer with the keys name and arguments stays an answer.
stream: [true]
request:
  json_output:
    type: object
    properties:
      name: {type: string}
      arguments: {type: array, items: {type: string}}
    required: [name, arguments]
    additionalProperties: false
turns:
  - user: Split the command line grep -n into its name and arguments, in JSON.
    model:
      - text: '{"name": "grep", "arguments": ["-n"]}'
