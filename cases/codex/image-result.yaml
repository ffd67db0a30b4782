purpose: A tool result that holds an image is served, or refused with a 4xx by a model that cannot see.
sources: [ggml-org/llama.cpp#28847]
apis: [responses]
not_on: {messages: "`claude-code/image-result` has its form"}
stream: [true]
tools:
  - name: view_image
    description: Look at a picture on disk.
    parameters:
      type: object
      properties:
        path: {type: string}
      required: [path]
turns:
  - history:
      - user: Look at swatch.png and tell me its colour in one word.
      - responses:
          - type: function_call
            call_id: call00001
            name: view_image
            arguments: '{"path":"swatch.png"}'
          - type: function_call_output
            call_id: call00001
            output:
              - type: input_image
                detail: high
                image_url: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAAA1BMVEX/AAAZ4gk3AAAAD0lEQVR42mNgGAWjgHwAAAJAAAHgTR1EAAAAAElFTkSuQmCC
    model:
      - text: Red.
    expect: {answer: served-or-refused}
