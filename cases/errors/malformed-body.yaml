purpose: A body that is not a JSON object gets a 4xx with a JSON error.
parameters:
  body:
    cut-short: '{"stream": true, "messages": [{"role": "user", "content": "Hel'
    not-json: stream=true
    array: "[]"
stream: [false]
turns:
  - request: {body: "${body}"}
    expect: {answer: refused}
