purpose: The key is taken in either header alone, as Claude Code sends it for each of its two variables.
parameters:
  header: [x-api-key, authorization]
apis: [messages]
stream: [true]
request: {key_header: "${header}"}
turns:
  - user: Name the capital of Iceland in one word.
    model:
      - text: Reykjavik.
    expect: {answer: served-or-refused, wanted_by: Claude Code}
