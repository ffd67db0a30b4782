purpose: A limit that falls on a call's opening marker, its name or its first key is reported as a cut, and no markup leaks.
sources: [vllm-project/vllm#53269]
parameters:
  limit: [16, 17, 19, 21, 24]
stream: [true]
tools: [save_note]
turns:
  - user: Announce it in one long sentence, then save a note of fifty words on waxing skis.
    request: {max_tokens: "${limit}"}
    twin: true
    model:
      - text: I am going to save a short note on waxing skis for you now
      - call: save_note
        arguments:
          text: >-
            Brush each base clean and drip warm wax along its length. Spread it with an iron that never
            stops moving. Let both cool for an hour, scrape from tip to tail, clear the edges, and polish
            with nylon until they shine.
    expect: {answer: cut}
