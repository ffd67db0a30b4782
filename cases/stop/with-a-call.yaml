purpose: A stop sequence that never comes leaves a call whole.
apis: [chat, messages]
stream: [true]
tools: [save_note]
request:
  chat: {stop: ["</answer>", "}}}}"]}
  messages: {stop_sequences: ["</answer>", "}}}}"]}
turns:
  - user: Save a note that says buy more stamps.
    model:
      - call: save_note
        arguments: {text: buy more stamps}
