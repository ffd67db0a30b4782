purpose: With previous_response_id, the model gets each earlier message once and in order.
apis: [responses]
delivery: stored
system: You keep a garden diary.
turns:
  - user: Note that the beans were sown on Monday.
    model: [{text: The beans are noted.}]
  - user: Note that the peas were sown on Friday.
    model: [{text: The peas are noted too.}]
  - user: Which of the two was sown first?
    model: [{text: The beans were.}]
