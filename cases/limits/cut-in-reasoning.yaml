purpose: A cut inside the reasoning is reported as a cut, and no reasoning turns into the answer.
sources: [jundot/omlx#2817, vllm-project/vllm#57998]
stream: [true]
turns:
  - user: Think it through step by step, then say how many minutes a leap year has.
    request: {max_tokens: 16}
    twin: true
    model:
      - reasoning: >-
          A leap year has 366 days, each day holds 24 hours, and every hour lasts 60 minutes, so one day
          gives 1440 of them, which I must multiply by that first figure to reach the total.
      - text: It has 527040 minutes.
    expect: {answer: cut}
