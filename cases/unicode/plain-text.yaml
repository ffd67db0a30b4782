purpose: An answer in several scripts, with an emoji, arrives unchanged.
sources: [mudler/LocalAI#677]
turns:
  - user: "Repeat this greeting exactly, and say nothing else: Привет 世界 🎉"
    model:
      - text: Привет 世界 🎉
        exact: true
