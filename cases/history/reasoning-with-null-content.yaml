purpose: An earlier turn of only reasoning is accepted with null for its content.
sources: [QwenLM/qwen-code#3421]
apis: [chat]
not_on: {messages: "the API has no such field"}
stream: [true]
turns:
  - history:
      - user: Think about the number eighteen, but give no answer yet.
      - chat: [{role: assistant, content: null, reasoning_content: Eighteen has six divisors.}]
    user: Now tell me how many divisors eighteen has.
    model:
      - text: It has six.
    # OpenAI wants content here.
    expect: {answer: served-or-refused, wanted_by: Qwen Code}
