purpose: A previous_response_id that names no response is refused, not ignored.
sources: [ollama/ollama#15404]
apis: [responses]
not_on: {messages: "the API has no such field"}
needs: [stored-responses]
request:
  responses: {previous_response_id: resp_00000000000000000000000000000000}
turns:
  - user: Carry on from where your previous response ended.
    model:
      - text: I see no earlier response.
    expect: {answer: refused}
