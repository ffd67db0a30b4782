purpose: Eight sequences of different lengths that are decoded together each stay exact.
sources: [vllm-project/vllm#57017, docker/model-runner#1056]
delivery: overlap
stream: [true]
tags: [arithmetic]
turns:
  - user: "Repeat this, but not the trees after it: amber lamps glow along the quiet harbour wall tonight."
    filler: 1
    model:
      - {text: amber lamps glow along the quiet harbour wall tonight, exact: true}
  - user: "Repeat this, but not the trees after it: brisk winds chase paper kites above the chalk cliffs."
    filler: 7
    model:
      - {text: brisk winds chase paper kites above the chalk cliffs, exact: true}
  - user: "Repeat this, but not the trees after it: clever foxes nap beneath a fallen birch at noon."
    filler: 30
    model:
      - {text: clever foxes nap beneath a fallen birch at noon, exact: true}
  - user: "Repeat this, but not the trees after it: distant bells ring twice across the frozen northern lake."
    filler: 65
    model:
      - {text: distant bells ring twice across the frozen northern lake, exact: true}
  - user: "Repeat this, but not the trees after it: eager bakers stack warm loaves beside an open window."
    filler: 130
    model:
      - {text: eager bakers stack warm loaves beside an open window, exact: true}
  - user: "Repeat this, but not the trees after it: faded maps show seven wells along the desert road."
    filler: 260
    model:
      - {text: faded maps show seven wells along the desert road, exact: true}
  - user: "Repeat this, but not the trees after it: gentle rain taps softly on our old tin roof."
    filler: 390
    model:
      - {text: gentle rain taps softly on our old tin roof, exact: true}
  - user: "Repeat this, but not the trees after it: hungry gulls circle every boat that rounds the point."
    filler: 530
    model:
      - {text: hungry gulls circle every boat that rounds the point, exact: true}
