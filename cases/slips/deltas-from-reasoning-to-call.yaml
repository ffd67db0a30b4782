purpose: Reasoning and a call stay apart when a delta holds the end of one and the start of the other.
apis: [chat]
stream: [true]
tags: [costly]
tools: [get_weather]
request: {max_tokens: 64}
turns:
  # The control: a server that knows markers only by their token ids cannot be tried in this way.
  - user: Think, then get the weather in the capital of Ghana (control).
    model:
      - {reasoning: That would be Accra., write: {group: {size: 1}}}
      - &call {call: get_weather, arguments: {city: Accra}}
    expect: {agreed: false}
  - fresh: true
    user: Think, then get the weather in the capital of Ghana (threes).
    model:
      - {reasoning: That would be Accra., write: {group: {size: 3}}}
      - *call
  - fresh: true
    user: Think, then get the weather in the capital of Ghana (threes after one).
    model:
      - {reasoning: That would be Accra., write: {group: {size: 3, first: 1}}}
      - *call
  - fresh: true
    user: Think, then get the weather in the capital of Ghana (threes after two).
    model:
      - {reasoning: That would be Accra., write: {group: {size: 3, first: 2}}}
      - *call
  - fresh: true
    user: Think, then get the weather in the capital of Ghana (all at once).
    model:
      - {reasoning: That would be Accra., write: {group: {size: all}}}
      - *call
