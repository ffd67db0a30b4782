purpose: A picture that Read returns reaches the model or gets a 4xx, and is never dropped.
sources: [ggml-org/llama.cpp#22536]
client: claude-code-plain
tools: [read_file]
turns:
  - history:
      - &question {user: Read tile.png and tell me its colour in one word.}
      - messages:
          - &call
            role: assistant
            content: [{type: tool_use, id: call00001, name: read_file, input: {path: tile.png}}]
          - {role: user, content: [{type: tool_result, tool_use_id: call00001, content: ""}]}
    model: &answer
      - text: Red.
  - fresh: true
    history:
      - *question
      - messages:
          - *call
          - role: user
            content:
              - type: tool_result
                tool_use_id: call00001
                content:
                  - type: image
                    source:
                      type: base64
                      media_type: image/png
                      data: iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAAA1BMVEX/AAAZ4gk3AAAAD0lEQVR42mNgGAWjgHwAAAJAAAHgTR1EAAAAAElFTkSuQmCC
    model: *answer
    expect: {answer: served-or-refused, more_input: 3}
