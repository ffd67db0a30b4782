purpose: Output tokens include the reasoning, and a count of reasoning tokens is not left at zero.
stream: [true]
turns:
  - user: Think about it, then say how many sides three squares have.
    twin: true
    model:
      - reasoning: One square has four sides, so two have eight, and three of them have twelve in all.
      - text: Twelve.
