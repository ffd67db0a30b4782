purpose: What a request demands of the calls reaches the upstream, or the request is refused.
parameters:
  choice:
    required: {tool_choice: required}
    named: {tool_choice: {name: get_weather}}
    one-call: {parallel_tool_calls: false}
stream: [true]
tools: [get_weather, read_file]
request: ${choice}
turns:
  - user: Through the gateway, get the weather in Porto.
    upstream: record
    model:
      - call: get_weather
        arguments: {city: Porto}
    expect: {answer: served-or-refused}
