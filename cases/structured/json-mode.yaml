purpose: JSON mode gives a JSON object, even from a model that would rather write prose.
not_on: {messages: "the API has no JSON mode"}
request: {json_output: object}
turns:
  - user: Tell me in JSON how many legs a spider has.
    contrary:
      - text: Sure! A spider has eight legs.
    model:
      - text: '{"legs": 8}'
