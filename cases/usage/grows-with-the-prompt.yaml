purpose: Three hundred more words are reported as about that many more input tokens.
sources: [ollama/ollama#14259]
tags: [smoke]
turns:
  - user: Say OK, as there is no list of trees here.
    model:
      - text: OK.
  - fresh: true
    user: Say OK, and ignore this list of trees here.
    filler: 300
    model:
      - text: OK.
    expect: {more_input: 280}
