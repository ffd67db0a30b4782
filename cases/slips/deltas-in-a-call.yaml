purpose: A call is the same when a delta holds several tokens, markers among them, as under speculative decoding.
sources: [vllm-project/vllm#31778]
apis: [chat]
stream: [true]
tags: [costly]
tools: [get_weather]
request: {max_tokens: 64}
turns:
  # The control: a server that knows markers only by their token ids cannot be tried in this way.
  - user: Get the weather in Vila Real (control).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: 1}}}
    expect: {agreed: false}
  - fresh: true
    user: Get the weather in Vila Real (twos).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: 2}}}
  - fresh: true
    user: Get the weather in Vila Real (twos after one).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: 2, first: 1}}}
  - fresh: true
    user: Get the weather in Vila Real (threes).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: 3}}}
  - fresh: true
    user: Get the weather in Vila Real (threes after one).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: 3, first: 1}}}
  - fresh: true
    user: Get the weather in Vila Real (threes after two).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: 3, first: 2}}}
  - fresh: true
    user: Get the weather in Vila Real (all at once).
    model:
      - {call: get_weather, arguments: {city: Vila Real}, write: {group: {size: all}}}
