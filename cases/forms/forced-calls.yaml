purpose: A server that can force a call takes each form in which the SDK can ask for that.
stream: [false]
needs: [forced-calls]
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
