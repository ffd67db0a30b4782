purpose: A call is whole when the server holds text back for a long stop sequence, and then parses many tokens at once.
parameters:
  # Some servers hold back as many characters as the stop sequence has. Here that is the call's end, or all of it.
  length:
    short: This sentence never comes in an answer.
    long: >-
      This sentence never comes in an answer, and it goes on for so long that a server which waits to see whether the
      output is its start has the whole of the reasoning and the whole of the call in hand before it gives them away.
  turn:
    call:
      ask: Get the weather in Windhoek with the tool.
      model: [{call: get_weather, arguments: {city: Windhoek}}]
    reasoning:
      ask: Think, then get the weather in the capital of Botswana.
      model: [{reasoning: That would be Gaborone.}, {call: get_weather, arguments: {city: Gaborone}}]
apis: [chat]
stream: [true]
tools: [get_weather]
request:
  chat: {stop: ["${length}"]}
turns:
  - user: ${turn.ask}
    model: ${turn.model}
    expect: {answer: served-or-refused}
