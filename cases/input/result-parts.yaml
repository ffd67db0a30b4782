purpose: A tool result given as text parts reaches the model whole.
apis: [chat, responses, messages]
stream: [true]
sent_by: [claude-code]
tools: [read_file]
turns:
  - history:
      - user: Read parcel.txt and tell me who signed for the parcel.
      - chat:
          - role: assistant
            tool_calls:
              - {id: call00001, type: function, function: {name: read_file, arguments: '{"path":"parcel.txt"}'}}
          - role: tool
            tool_call_id: call00001
            content:
              - {type: text, text: The parcel was delivered on Monday.}
              - {type: text, text: It was signed for by the caretaker.}
        responses:
          - {type: function_call, call_id: call00001, name: read_file, arguments: '{"path":"parcel.txt"}'}
          - type: function_call_output
            call_id: call00001
            output:
              - {type: input_text, text: The parcel was delivered on Monday.}
              - {type: input_text, text: It was signed for by the caretaker.}
        messages:
          - {role: assistant, content: [{type: tool_use, id: call00001, name: read_file, input: {path: parcel.txt}}]}
          - role: user
            content:
              - type: tool_result
                tool_use_id: call00001
                content:
                  - {type: text, text: The parcel was delivered on Monday.}
                  - {type: text, text: It was signed for by the caretaker.}
    cue: The parcel was delivered on Monday
    tripwire: {missing: signed for by the caretaker, means: the second part of a tool result was dropped}
    model:
      - {text: caretaker, exact: true}
