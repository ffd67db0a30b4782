purpose: An earlier answer reaches the model in each shape that clients give it.
parameters:
  shape:
    minimal:
      chat: [{role: assistant, content: I would call the kitten Pepper.}]
      responses: [{role: assistant, content: I would call the kitten Pepper.}]
      messages: [{role: assistant, content: I would call the kitten Pepper.}]
    parts:
      chat:
        - role: assistant
          content: [{type: text, text: I would call the kitten Pepper.}]
      responses:
        - role: assistant
          content: [{type: output_text, text: I would call the kitten Pepper.}]
      messages:
        - role: assistant
          content: [{type: text, text: I would call the kitten Pepper.}]
    every-field:
      chat:
        - role: assistant
          content: I would call the kitten Pepper.
          refusal: null
          annotations: []
          audio: null
          function_call: null
      responses:
        - type: message
          id: msg_00001
          status: completed
          role: assistant
          content: [{type: output_text, text: I would call the kitten Pepper., annotations: [], logprobs: []}]
      messages:
        - role: assistant
          content: [{type: text, text: I would call the kitten Pepper., citations: null, cache_control: null}]
apis: [chat, responses, messages]
stream: [true]
turns:
  - history:
      - user: Suggest a name for a kitten.
      - ${shape}
    user: Which name did you suggest for the kitten?
    tripwire: {missing: would call the kitten Pepper, means: an earlier answer was dropped}
    model:
      - {text: Pepper, exact: true}
