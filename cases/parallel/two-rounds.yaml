purpose: A second round of calls, after the results of the first, is numbered from the start and accepted as history too.
tools: [add, multiply]
request: {parallel_tool_calls: true}
turns:
  - user: Add 1 and 2, and add 3 and 4, with two calls at once.
    model:
      - {call: add, arguments: {a: 1, b: 2}}
      - {call: add, arguments: {a: 3, b: 4}}
  - results: ["3", "7"]
    user: Now multiply each of those sums by 10, the sum first, with two calls at once.
    model:
      - {call: multiply, arguments: {a: 3, b: 10}}
      - {call: multiply, arguments: {a: 7, b: 10}}
  - results: [The first product comes to 30, The second product comes to 70]
    model:
      - text: The products are 30 and 70.
