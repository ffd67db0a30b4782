purpose: Input tokens count the whole prompt, also the part that came from a cache.
stream: [true]
alone: true
turns:
  - user: Say that you have the planting list, which follows.
    filler: 400
    model:
      - text: I have the list.
  - user: Thank you. Now say that the planting can begin.
    model:
      - text: The planting can begin.
    expect: {more_input: 3}
