purpose: The server takes back its own reasoning and answer, and reasons afresh in the next turn.
turns:
  - user: Think, then tell me the square of 14.
    model:
      - reasoning: Fourteen times fourteen is 196.
      - text: It is 196.
  - user: Think again, and tell me the cube of that same number 14.
    model:
      - reasoning: Multiply 196 by fourteen.
      - text: It is 2744.
