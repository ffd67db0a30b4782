purpose: Where text comes before the thinking, each gets a block of its own, or all of it stays text.
sources: [ollama/ollama#17101]
apis: [messages]
stream: [true]
dialects: [mistral, kimi]
turns:
  - user: Start to answer, then think, then name the third planet.
    model:
      - text: "Well, "
      - reasoning: Mercury and Venus come first.
      - text: it is the Earth.
    expect: {agreed: false, keeps: [it is the Earth]}
