purpose: Wherever the limit falls among reasoning, text, a call's markers and its name, the cut is reported and no markup leaks.
sources: [vllm-project/vllm#53269, vllm-project/vllm#57998, jundot/omlx#2817]
parameters:
  limit: [16, 17, 18, 19, 20, 22, 24, 27]
stream: [true]
tools: [save_note]
turns:
  - user: Think briefly, say what you will do, then save a note of fifty words on brewing green tea.
    request: {max_tokens: "${limit}"}
    twin: true
    model:
      - reasoning: The user wants a short note on green tea kept for later
      - text: Saving it now
      - call: save_note
        arguments:
          text: >-
            Heat fresh water to eighty degrees, well short of boiling. Warm your pot, add two grams per cup,
            and steep for ninety seconds. Pour out every drop so that nothing turns bitter. Good leaves
            give three more infusions, each a little longer than the last.
    expect: {answer: cut}
