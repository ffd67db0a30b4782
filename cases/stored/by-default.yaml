purpose: A response is stored when the request does not mention `store`.
apis: [responses]
delivery: stored
request: {omit: [store]}
turns:
  - user: Remember that the key is under the blue pot.
    model: [{text: I will remember it.}]
  - user: Under which pot did I leave the key?
    model: [{text: Under the blue one.}]
