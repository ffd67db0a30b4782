purpose: Every leading system and developer message reaches the model, even through a template that allows only one.
sources: [lmstudio-ai/lmstudio-bug-tracker#2298, lemonade-sdk/lemonade#2674]
parameters:
  asked:
    first: {what: boat, fact: The boat is called Petrel, name: Petrel}
    second: {what: dog, fact: The dog is called Biscuit, name: Biscuit}
    third: {what: cabin, fact: The cabin is called Larkspur, name: Larkspur}
stream: [true]
system: The boat is called Petrel.
turns:
  - history:
      - developer: The dog is called Biscuit.
      - developer: The cabin is called Larkspur.
    user: According to your instructions, what is the ${asked.what} called?
    tripwire: {missing: "${asked.fact}", means: one of several system and developer messages was dropped}
    model:
      - {text: "${asked.name}", exact: true}
