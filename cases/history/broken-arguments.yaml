purpose: An earlier call whose arguments are not a JSON object is served or refused with a 4xx, never a 5xx.
sources: [noonghunna/club-3090#665, BerriAI/litellm#33678]
parameters:
  arguments:
    unclosed: '{"path": "ledger.txt"'
    cut-in-string: '{"path": "led'
    two-objects: '{"path": "ledger.txt"}{"path": "index.txt"}'
    empty: ""
    not-an-object: '["ledger.txt"]'
apis: [chat, responses]
not_on: {messages: "a call's input is always an object"}
stream: [true]
tools: [read_file]
sent_by: [codex]
turns:
  - history:
      - user: Read ledger.txt.
      - chat:
          - role: assistant
            tool_calls:
              - {id: call00001, type: function, function: {name: read_file, arguments: "${arguments}"}}
          - {role: tool, tool_call_id: call00001, content: The arguments could not be parsed.}
        responses:
          - {type: function_call, call_id: call00001, name: read_file, arguments: "${arguments}"}
          - {type: function_call_output, call_id: call00001, output: The arguments could not be parsed.}
    user: That call was malformed. Try reading ledger.txt again.
    model:
      - call: read_file
        arguments: {path: ledger.txt}
    expect: {answer: served-or-refused}
