purpose: Reasoning and text stay apart when a delta holds several tokens, a marker of the reasoning among them.
sources: [vllm-project/vllm#43055]
apis: [chat]
stream: [true]
tags: [costly]
request: {max_tokens: 64}
turns:
  # The control: a server that knows markers only by their token ids cannot be tried in this way.
  - user: Think, then tell me a third of sixty (control).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: 1}}}
      - &answer {text: It comes to 20.}
    expect: {agreed: false}
  - fresh: true
    user: Think, then tell me a third of sixty (twos).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: 2}}}
      - *answer
  - fresh: true
    user: Think, then tell me a third of sixty (twos after one).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: 2, first: 1}}}
      - *answer
  - fresh: true
    user: Think, then tell me a third of sixty (threes).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: 3}}}
      - *answer
  - fresh: true
    user: Think, then tell me a third of sixty (threes after one).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: 3, first: 1}}}
      - *answer
  - fresh: true
    user: Think, then tell me a third of sixty (threes after two).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: 3, first: 2}}}
      - *answer
  - fresh: true
    user: Think, then tell me a third of sixty (all at once).
    model:
      - {reasoning: Divide sixty by three., write: {group: {size: all}}}
      - *answer
