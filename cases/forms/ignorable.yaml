purpose: Each request form that changes no answer, but may be newer than the server, is served.
stream: [false]
apis: [chat, responses, messages]
forms: ignorable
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
