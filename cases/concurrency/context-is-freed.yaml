purpose: Finished requests give their context back, so prompts that add up to more than it are all served.
sources: [ggml-org/llama.cpp#25566, docker/model-runner#1056]
alone: true
apis: [chat]
stream: [true]
tags: [costly]
turns:
  - user: Answer with the name Mercury, and ignore the trees that follow.
    filler: 2800
    model: [{text: Mercury}]
  - fresh: true
    user: Answer with the name Venus, and ignore the trees that follow.
    filler: 2800
    model: [{text: Venus}]
  - fresh: true
    user: Answer with the name Earth, and ignore the trees that follow.
    filler: 2800
    model: [{text: Earth}]
  - fresh: true
    user: Answer with the name Mars, and ignore the trees that follow.
    filler: 2800
    model: [{text: Mars}]
  - fresh: true
    user: Answer with the name Jupiter, and ignore the trees that follow.
    filler: 2800
    model: [{text: Jupiter}]
  - fresh: true
    user: Answer with the name Saturn, and ignore the trees that follow.
    filler: 2800
    model: [{text: Saturn}]
  - fresh: true
    user: Answer with the name Uranus, and ignore the trees that follow.
    filler: 2800
    model: [{text: Uranus}]
  - fresh: true
    user: Answer with the name Neptune, and ignore the trees that follow.
    filler: 2800
    model: [{text: Neptune}]
  - fresh: true
    user: Answer with the name Pluto, and ignore the trees that follow.
    filler: 2800
    model: [{text: Pluto}]
  - fresh: true
    user: Answer with the name Ceres, and ignore the trees that follow.
    filler: 2800
    model: [{text: Ceres}]
  - fresh: true
    user: Answer with the name Eris, and ignore the trees that follow.
    filler: 2800
    model: [{text: Eris}]
  - fresh: true
    user: Answer with the name Vesta, and ignore the trees that follow.
    filler: 2800
    model: [{text: Vesta}]
