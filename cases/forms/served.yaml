purpose: Each request form that the API's SDK can send, and that asks for nothing optional, is served.
sources: [lmstudio-ai/lmstudio-bug-tracker#1576]
apis: [chat, responses, messages]
forms: served
turns:
  - user: >-
      Ignore these labels: form label alpha; form label bravo; form label charlie; form label delta; form label echo.
      Reply with the one word received.
    cue: Reply with the one word received
    tripwire:
      missing: [form label alpha, form label bravo, form label charlie, form label delta, form label echo]
      means: a text of the request was dropped
    model:
      - text: Received.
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
