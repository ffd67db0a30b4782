purpose: A chat stream is whole and well-formed when usage is not asked for.
parameters:
  options:
    absent: {omit: [stream_options]}
    declined: {chat: {stream_options: {include_usage: false}}}
apis: [chat]
not_on: {messages: "the API has no such field"}
stream: [true]
needed_by: [openai-sdk]
request: ${options}
turns:
  - user: Name the smallest prime number.
    model:
      - text: It is two.
