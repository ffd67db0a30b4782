purpose: Standard request fields that leave the answer alone are accepted, and null means absent.
parameters:
  fields:
    set:
      chat: {top_p: 0.9, user: user-17, n: 1, seed: 7, presence_penalty: 0, response_format: {type: text}}
      responses: {top_p: 0.9, user: user-17, metadata: {job: nightly}, truncation: disabled, text: {format: {type: text}}}
      messages: {metadata: {user_id: user-17}, service_tier: auto, stop_sequences: []}
    nulls:
      chat: {temperature: null, top_p: null, n: null, seed: null, stop: null, presence_penalty: null, logit_bias: null}
      messages: {metadata: {user_id: null}}
      responses: {temperature: null, top_p: null, instructions: null, previous_response_id: null, reasoning: null, include: null, metadata: null}
apis: [chat, responses, messages]
stream: [false]
request:
  chat: ${fields.chat}
  responses: ${fields.responses}
  messages: ${fields.messages}
turns:
  - user: Name the longest river of South America.
    model:
      - text: It is the Amazon.
