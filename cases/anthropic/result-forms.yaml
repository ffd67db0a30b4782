purpose: A tool_result is accepted with no content, with an empty list, and marked as an error.
parameters:
  result:
    no-content: {type: tool_result, tool_use_id: call00001}
    empty-list: {type: tool_result, tool_use_id: call00001, content: []}
    is-error: {type: tool_result, tool_use_id: call00001, content: No such file., is_error: true}
apis: [messages]
stream: [true]
sent_by: [claude-code]
tools: [read_file]
turns:
  - history:
      - user: Read diary.txt.
      - messages:
          - {role: assistant, content: [{type: tool_use, id: call00001, name: read_file, input: {path: diary.txt}}]}
          - {role: user, content: ["${result}"]}
    user: Never mind the diary, just say good morning.
    model:
      - text: Good morning.
