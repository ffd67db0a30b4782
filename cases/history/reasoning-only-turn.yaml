purpose: The server takes back its own turn that held reasoning and nothing else.
sources: [defilantech/LLMKube#935]
turns:
  - user: Think about the number twelve, but give no answer yet.
    model:
      - reasoning: Twelve has six divisors.
  - user: Now tell me how many divisors twelve has.
    model:
      - text: It has six.
