purpose: Results that come in another order than their calls, with text after them, all reach the model.
client: claude-code-plain
tools: [read_file]
turns:
  - history:
      - user: Read north.txt and south.txt.
      - messages:
          - role: assistant
            content:
              - {type: tool_use, id: call00001, name: read_file, input: {path: north.txt}}
              - {type: tool_use, id: call00002, name: read_file, input: {path: south.txt}}
          - role: user
            content:
              - {type: tool_result, tool_use_id: call00002, content: The south gate is shut, is_error: false}
              - {type: tool_result, tool_use_id: call00001, content: The north gate is open}
              - {type: text, text: Now tell me which gate to take.}
    cue: Read north.txt and south.txt
    tripwire:
      missing: [The south gate is shut, The north gate is open, tell me which gate to take]
      means: a result, or the text after the results, was dropped
    model:
      - text: Take the north gate.
