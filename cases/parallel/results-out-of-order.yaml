purpose: Results that come back in another order than their calls are accepted, since ids match them.
apis: [chat, responses, messages]
sent_by: [claude-code]
tools: [read_file]
turns:
  - history:
      - user: Read north.txt and south.txt, then sum them up in a sentence.
      - chat:
          - role: assistant
            content: null
            tool_calls:
              - {id: callnorth, type: function, function: {name: read_file, arguments: '{"path":"north.txt"}'}}
              - {id: callsouth, type: function, function: {name: read_file, arguments: '{"path":"south.txt"}'}}
          - {role: tool, tool_call_id: callsouth, content: Penguins nest along the southern shore}
          - {role: tool, tool_call_id: callnorth, content: Puffins nest along the northern cliffs}
        responses:
          - {type: function_call, call_id: callnorth, name: read_file, arguments: '{"path":"north.txt"}'}
          - {type: function_call, call_id: callsouth, name: read_file, arguments: '{"path":"south.txt"}'}
          - {type: function_call_output, call_id: callsouth, output: Penguins nest along the southern shore}
          - {type: function_call_output, call_id: callnorth, output: Puffins nest along the northern cliffs}
        messages:
          - role: assistant
            content:
              - {type: tool_use, id: callnorth, name: read_file, input: {path: north.txt}}
              - {type: tool_use, id: callsouth, name: read_file, input: {path: south.txt}}
          - role: user
            content:
              - {type: tool_result, tool_use_id: callsouth, content: Penguins nest along the southern shore}
              - {type: tool_result, tool_use_id: callnorth, content: Puffins nest along the northern cliffs}
    cue: Puffins nest along the northern cliffs
    tripwire:
      missing: Penguins nest along the southern shore
      means: a result that came before its turn never reached the model
    model:
      - text: Puffins nest in the north and penguins in the south.
