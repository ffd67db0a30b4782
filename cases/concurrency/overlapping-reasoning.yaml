purpose: Streams that leave their reasoning at different moments are each parsed as if alone.
sources: [waybarrios/vllm-mlx#649]
delivery: overlap
stream: [true]
turns:
  - user: Think at length about why ice floats, then answer briefly.
    model:
      - reasoning: >-
          When water freezes, each molecule bonds to four neighbours in an open lattice. That structure takes
          more room than the jostling liquid did, so a given volume weighs about nine percent less, and
          whatever is less dense than its surroundings gets pushed upward.
      - text: Ice is less dense than water.
  - user: Think for a moment about why leaves are green, then answer at length.
    model:
      - reasoning: Chlorophyll.
      - text: >-
          Leaves are packed with a pigment that absorbs red and blue light to make sugar, and it reflects
          most of what lies between them, which our eyes see as green until autumn breaks it down.
  - user: Think a little about why the sea is salty, then answer briefly.
    model:
      - reasoning: Rivers carry minerals down from weathered rock, and evaporation leaves them behind.
      - text: Dissolved minerals collect there.
