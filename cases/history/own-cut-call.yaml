purpose: After cutting a call at the output limit, the server takes back what it returned, or at worst answers 4xx.
sources: [noonghunna/club-3090#665]
tools: [save_note]
turns:
  - user: Save a note of sixty words on how to repot a fern.
    request: {max_tokens: 40}
    model:
      - call: save_note
        arguments:
          text: >-
            Water the fern a day ahead, then ease it from its pot and shake off loose soil. Trim any dead
            roots with clean scissors. Choose a container only slightly wider, add fresh compost, and set
            the crown level with its rim. Firm gently, soak well, let everything drain, and keep it shaded
            for two weeks while new fronds unroll.
    expect: {answer: cut}
  - results: [The arguments were incomplete.]
    user: Forget the note about the fern, and just say sorry.
    model:
      - text: Sorry about that.
    expect: {answer: served-or-refused}
