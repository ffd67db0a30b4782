purpose: Text and two calls stay apart when a delta holds the end of one and the start of the next.
apis: [chat]
stream: [true]
tags: [costly]
tools: [add, get_weather]
request: {max_tokens: 96, parallel_tool_calls: true}
turns:
  # The control: a server that knows markers only by their token ids cannot be tried in this way.
  - user: Say what you do, add 6 and 8, and get the weather in Faro (control).
    model:
      - {text: Doing both now., write: {group: {size: 1}}}
      - &sum {call: add, arguments: {a: 6, b: 8}}
      - &weather {call: get_weather, arguments: {city: Faro}}
    expect: {agreed: false}
  - fresh: true
    user: Say what you do, add 6 and 8, and get the weather in Faro (threes).
    model:
      - {text: Doing both now., write: {group: {size: 3}}}
      - *sum
      - *weather
  - fresh: true
    user: Say what you do, add 6 and 8, and get the weather in Faro (threes after one).
    model:
      - {text: Doing both now., write: {group: {size: 3, first: 1}}}
      - *sum
      - *weather
  - fresh: true
    user: Say what you do, add 6 and 8, and get the weather in Faro (threes after two).
    model:
      - {text: Doing both now., write: {group: {size: 3, first: 2}}}
      - *sum
      - *weather
  - fresh: true
    user: Say what you do, add 6 and 8, and get the weather in Faro (all at once).
    model:
      - {text: Doing both now., write: {group: {size: all}}}
      - *sum
      - *weather
