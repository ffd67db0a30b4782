purpose: A stored response can be deleted.
apis: [responses]
stream: [false]
request: {responses: {store: true}}
turns:
  - user: Say one word that I will throw away.
    also: [delete]
    model: [{text: Thistle.}]
