purpose: Every text part of a message reaches the model, not only the first or the last.
apis: [chat, responses, messages]
needed_by: [codex, claude-code]
stream: [true]
turns:
  - history:
      - chat: &parts
          - role: user
            content:
              - {type: text, text: Here is a fact.}
              - {type: text, text: The spare key is under the geranium.}
              - {type: text, text: Under which plant is the spare key?}
        responses:
          - role: user
            content:
              - {type: input_text, text: Here is a fact.}
              - {type: input_text, text: The spare key is under the geranium.}
              - {type: input_text, text: Under which plant is the spare key?}
        messages: *parts
    cue: Under which plant is the spare key
    tripwire: {missing: key is under the geranium, means: a text part in the middle of a message was dropped}
    model:
      - {text: geranium, exact: true}
