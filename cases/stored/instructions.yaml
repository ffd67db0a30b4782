purpose: The instructions and the tools of one response do not carry over to the next.
apis: [responses]
delivery: stored
stream: [false]
turns:
  - user: Greet the guests of the first evening.
    tools: [add]
    request:
      responses: {instructions: You are the captain of a river steamer on the Danube and you speak like one.}
    model: [{text: "Welcome aboard, all of you."}]
  - user: Greet the guests of the second evening.
    request:
      responses: {instructions: You run a mountain hut.}
    model: [{text: Come in from the cold.}]
  - user: Greet the guests of the last evening.
    model: [{text: Good evening to you.}]
