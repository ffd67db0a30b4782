purpose: Each text part of a message or of a result is in the prompt as text.
apis: [chat, responses, messages]
tools: [read_file]
turns:
  - history:
      - chat:
          - {role: user, content: &question [{type: text, text: Open the diary of the voyage.}, {type: text, text: Then read all of it to me.}]}
          - role: assistant
            content: ""
            tool_calls: [{id: call00001, type: function, function: {name: read_file, arguments: '{"path":"diary.txt"}'}}]
          - {role: tool, tool_call_id: call00001, content: &pages [{type: text, text: We left the harbour at dawn.}, {type: text, text: By noon the wind had dropped.}]}
        responses:
          - {role: user, content: [{type: input_text, text: Open the diary of the voyage.}, {type: input_text, text: Then read all of it to me.}]}
          - {type: function_call, call_id: call00001, name: read_file, arguments: '{"path":"diary.txt"}'}
          - type: function_call_output
            call_id: call00001
            output: [{type: input_text, text: We left the harbour at dawn.}, {type: input_text, text: By noon the wind had dropped.}]
        messages:
          - {role: user, content: *question}
          - {role: assistant, content: [{type: tool_use, id: call00001, name: read_file, input: {path: diary.txt}}]}
          - {role: user, content: [{type: tool_result, tool_use_id: call00001, content: *pages}]}
    mirror: true
