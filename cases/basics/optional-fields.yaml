purpose: Standard request fields that leave the answer alone are accepted, and null means absent.
parameters:
  fields:
    set:
      both: {top_p: 0.9, user: user-17}
      chat: {n: 1, seed: 7, presence_penalty: 0, response_format: {type: text}}
      responses: {metadata: {job: nightly}, truncation: disabled, text: {format: {type: text}}}
    nulls:
      both: {temperature: null, top_p: null}
      chat: {n: null, seed: null, stop: null, presence_penalty: null, logit_bias: null}
      responses: {instructions: null, previous_response_id: null, reasoning: null, include: null, metadata: null}
stream: [false]
request:
  fields: ${fields.both}
  chat: ${fields.chat}
  responses: ${fields.responses}
turns:
  - user: Name the longest river of South America.
    model:
      - text: It is the Amazon.
