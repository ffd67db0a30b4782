purpose: "A response made with `store: false` cannot be retrieved, and its id is never taken for an empty history."
apis: [responses]
delivery: stored
turns:
  - user: Keep no record that the party is a surprise.
    request: {responses: {store: false}}
    also: [retrieve]
    model: [{text: I will keep none.}]
  - user: What did I say about the party?
    model: [{text: That it is a surprise.}]
    expect: {answer: served-or-refused}
