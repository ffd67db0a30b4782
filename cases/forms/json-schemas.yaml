purpose: A server that takes a JSON Schema for the answer takes each form in which the SDK can send one.
stream: [false]
needs: [json-schemas]
apis: [chat, responses, messages]
forms: served
turns:
  - user: Reply with the one word accepted.
    model:
      - text: Accepted.
  - fresh: true
    tools:
      - name: look_up
        description: Look a topic up.
        parameters: {type: object, properties: {topic: {type: string}}, required: [topic]}
    user: Use look_up on the topic currents.
    model:
      - call: look_up
        arguments: {topic: currents}
  - fresh: true
    user: Give a JSON object whose topic is currents.
    model:
      - text: '{"topic": "currents"}'
