purpose: An image in a chat `tool` message, a Responses `system` message or a Messages `document` is refused or reaches the model.
apis: [chat, responses, messages]
stream: [false]
tools: [read_file]
turns:
  - history:
      - responses:
          - role: system
            content:
              - {type: input_text, text: This is the badge of our firm.}
              - {type: input_image, image_url: "<image:green.png>", detail: low}
      - user: Name the colour of the badge in one word.
      - chat:
          - role: assistant
            tool_calls: [{id: call00001, type: function, function: {name: read_file, arguments: '{"path":"badge.png"}'}}]
          - role: tool
            tool_call_id: call00001
            content: [{type: image_url, image_url: {url: "<image:green.png>"}}]
        messages:
          - {role: assistant, content: Please send it to me.}
          - role: user
            content:
              - type: document
                source:
                  type: content
                  content: [{type: image, source: {type: base64, media_type: image/png, data: "<image:green.png>"}}]
              - {type: text, text: It is in this document.}
    model:
      - text: Green.
    expect: {answer: served-or-refused}
