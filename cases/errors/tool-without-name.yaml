purpose: A function tool with no name gets a 4xx before any stream starts.
apis: [chat, responses, messages]
turns:
  - user: Use the nameless tool if you can.
    request:
      chat:
        tools:
          - type: function
            function:
              parameters: {type: object, properties: {}}
      responses:
        tools:
          - type: function
            parameters: {type: object, properties: {}}
      messages:
        tools:
          - input_schema: {type: object, properties: {}}
    # OpenAI refuses it. A server that answers anyway loses nothing that a client sent.
    expect: {answer: refused, agreed: false}
