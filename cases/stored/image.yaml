purpose: With previous_response_id, an earlier image is still in the prompt.
apis: [responses]
delivery: stored
stream: [false]
turns:
  - user: "Keep this swatch in mind for later: <image:red.png>"
    model: [{text: I have it in mind.}]
  - user: Would that swatch suit a front door?
    model: [{text: It would.}]
