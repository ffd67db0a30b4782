purpose: An image that cannot be decoded gets no 5xx, which an agent would retry.
needs: [images]
apis: [chat, responses, messages]
stream: [true]
# It has been seen to kill the process that runs the model.
alone: true
turns:
  # The file is a PNG's signature and half of its header.
  - history:
      - chat:
          - role: user
            content:
              - {type: text, text: &question What does this picture show?}
              - {type: image_url, image_url: {url: &url "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAA"}}
        responses:
          - role: user
            content: [{type: input_text, text: *question}, {type: input_image, image_url: *url, detail: auto}]
        messages:
          - role: user
            content:
              - {type: text, text: *question}
              - {type: image, source: {type: base64, media_type: image/png, data: iVBORw0KGgoAAAANSUhEUgAA}}
    expect: {answer: served-or-refused}
