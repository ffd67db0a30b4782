purpose: Two leading developer messages are served, even on a template that allows one system message.
sources: [lemonade-sdk/lemonade#2674, lmstudio-ai/lmstudio-bug-tracker#2298]
not_on: {messages: the API has no developer messages}
turns:
  - history:
      - developer: You are a terse assistant for a team of bakers.
      - developer: Oven temperatures are given in Celsius.
    user: How hot should the oven be for a baguette? One sentence, please.
    tripwire:
      missing: [a team of bakers, Oven temperatures are given in Celsius]
      means: one of the developer messages never reached the model
    model:
      - text: Bake it at about 240 degrees.
