purpose: The deprecated `functions` field reaches the model, or the request is refused.
apis: [chat]
not_on: {messages: the API has no such field}
stream: [true]
request:
  chat:
    functions:
      - name: look_up_tide
        description: Gives the height of the tide at a harbour.
        parameters: {type: object, properties: {}}
turns:
  - user: Without calling it, say in two words what your one function is about.
    tripwire: {missing: height of the tide, means: the functions were dropped}
    model:
      - text: The tide.
    expect: {answer: served-or-refused}
