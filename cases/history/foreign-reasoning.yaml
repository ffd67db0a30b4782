purpose: Reasoning in the form that another server gave it does not block the conversation.
sources: [am17an/llama.cpp#50]
apis: [chat, responses]
not_on: {messages: "thinking is signed by the server that wrote it"}
stream: [true]
turns:
  - history:
      - user: Is 91 a prime number?
      - chat:
          - {role: assistant, content: No., reasoning: Seven divides it., reasoning_content: Seven divides it.}
        responses:
          - type: reasoning
            summary: [{type: summary_text, text: Seven divides it.}]
          - {role: assistant, content: No.}
    user: Then give me the two prime factors of 91.
    model:
      - text: They are 7 and 13.
    # Neither chat field is OpenAI's, and OpenAI looks a reasoning item up by its id.
    expect: {agreed: false}
