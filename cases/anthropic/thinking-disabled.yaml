purpose: With thinking disabled, a model that would reason gives only its answer.
needs: [thinking-off]
apis: [messages]
request:
  messages: {thinking: {type: disabled}}
turns:
  - user: Without any thought, say how many legs a spider has.
    model:
      - reasoning: Spiders are arachnids.
      - text: Eight.
    # A template may have no way to switch it off.
    expect: {reply: [{text: Eight.}], agreed: false}
