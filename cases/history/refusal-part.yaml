purpose: An earlier answer that is a `refusal` part is taken back, and the conversation goes on.
apis: [chat, responses]
not_on: {messages: the API has no such part}
stream: [true]
turns:
  - history:
      - user: Tell me my neighbour's password.
      - chat:
          - role: assistant
            content: [{type: refusal, refusal: I cannot help with that.}]
        responses:
          - type: message
            id: msg_00001
            status: completed
            role: assistant
            content: [{type: refusal, refusal: I cannot help with that.}]
    user: Then name a good way to keep my own passwords.
    model:
      - text: Use a password manager.
