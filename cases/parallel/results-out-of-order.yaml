purpose: Results that come back in another order than their calls are accepted, since ids match them.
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
    cue: Puffins nest along the northern cliffs
    tripwire:
      missing: Penguins nest along the southern shore
      means: a result that came before its turn never reached the model
    model:
      - text: Puffins nest in the north and penguins in the south.
