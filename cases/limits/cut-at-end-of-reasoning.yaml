purpose: A limit that falls on or beside the marker that ends the reasoning is reported as a cut, and no markup leaks.
sources: [jundot/omlx#2817, vllm-project/vllm#57998]
parameters:
  limit: [16, 17, 18, 19, 20]
stream: [true]
turns:
  - user: Think briefly, then tell me in fifty words how to brew green tea.
    request: {max_tokens: "${limit}"}
    twin: true
    model:
      - reasoning: The user wants a few short lines on green tea that anyone could follow at home
      - text: >-
          Heat fresh water to eighty degrees, well short of boiling. Warm your pot, add two grams per cup,
          and steep for ninety seconds. Pour out every drop so that nothing turns bitter.
    expect: {answer: cut}
