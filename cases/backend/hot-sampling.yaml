purpose: A token that the model is certain of is still chosen at temperature 1.5.
not_on: {messages: "its temperature ends at 1"}
stream: [true]
tags: [arithmetic, smoke]
request:
  fields: {temperature: 1.5, top_p: 1}
turns:
  - user: "Repeat this exactly: pack my box with five dozen liquor jugs"
    model:
      - {text: pack my box with five dozen liquor jugs, exact: true}
