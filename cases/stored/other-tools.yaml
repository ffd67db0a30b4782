purpose: With previous_response_id, an earlier call keeps its namespace, and a custom call its input.
apis: [responses]
delivery: stored
stream: [false]
tools:
  - type: namespace
    name: mcp__depot
    description: Tools of the tram depot.
    tools:
      - {name: count_trams, description: Count the trams in the shed., parameters: {type: object, properties: {}}}
  - {type: custom, name: chalk, description: Write a line of plain text on the board.}
turns:
  - user: Count the trams, then chalk exactly this line on the board - All trams are in
    model: [{call: count_trams, namespace: mcp__depot}]
  - results: [Eleven trams stand in the shed]
    model: [{call: chalk, arguments: {input: All trams are in}}]
  - results: [The line is on the board now]
    model: [{text: It is chalked up.}]
