purpose: An answer whose first token is also its last is opened, delivered and closed.
sources: [BerriAI/litellm#22102]
turns:
  - user: Is ice colder than steam? Answer with one word.
    model:
      - text: "Yes"
