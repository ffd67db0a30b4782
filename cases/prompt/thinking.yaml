purpose: A request that switches thinking on or off, or sets its effort, gets the prompt that the template gives for that.
needs: [thinking-off]
apis: [chat, responses, messages]
turns:
  - user: Think briefly about the capital of Chile.
    request:
      chat: {reasoning_effort: low}
      responses: {reasoning: {effort: low}}
      messages: {thinking: {type: enabled, budget_tokens: 1024}}
    mirror: true
  - fresh: true
    user: Without thinking, name the capital of Chile.
    request:
      chat: {reasoning_effort: none}
      responses: {reasoning: {effort: none}}
      messages: {thinking: {type: disabled}}
    mirror: true
    # Not every model has a way to switch it off.
    expect: {answer: served-or-refused}
