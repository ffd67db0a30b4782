purpose: A deleted response cannot be retrieved, and its id is never taken for an empty history.
apis: [responses]
delivery: stored
needs: [deletion]
stream: [true]
turns:
  - user: Say one word that I will soon delete.
    also: [delete, retrieve]
    model: [{text: Bramble.}]
  - user: Which word did you say a moment ago?
    model: [{text: It was bramble.}]
    expect: {answer: served-or-refused}
