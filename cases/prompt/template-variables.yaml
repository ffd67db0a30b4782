purpose: The variables in chat_template_kwargs reach the template. No specification has that field, so a server that ignores it gets a note.
apis: [chat]
parameters:
  thinking: {"on": true, "off": false}
turns:
  - user: Name the capital of Bolivia, as the variables ask.
    request:
      fields:
        chat_template_kwargs: {enable_thinking: "${thinking}", thinking: "${thinking}"}
    mirror: true
    expect: {answer: served-or-refused}
