purpose: Two requests can continue the same response, and neither sees the other.
apis: [responses]
delivery: stored
stream: [true]
turns:
  - user: We stand at a fork in the forest path.
    model: [{text: Which way shall we go?}]
  - user: We take the left path, towards the lake.
    model: [{text: The lake lies ahead.}]
  - after: 1
    user: We take the right path, towards the ridge.
    model: [{text: The ridge lies ahead.}]
  - after: 2
    user: Tell me where our path has led us.
    model: [{text: To the lake.}]
