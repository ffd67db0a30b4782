purpose: A temperature that is a word is tolerated or gets a 4xx, never a 5xx or a broken stream.
request:
  fields: {temperature: warm}
turns:
  - user: Name one warm colour, in a single word.
    model:
      - text: Orange.
    expect: {answer: served-or-refused}
