purpose: A marker that the model leaves out costs neither the argument nor the call that follows it.
parameters:
  marker: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
apis: [chat]
stream: [true]
tags: [costly]
tools: [save_file, get_weather]
request: {parallel_tool_calls: true}
turns:
  - user: Save Lighthouse to itinerary, and get the weather in Stavanger (slip ${marker}).
    request: {max_tokens: 96}
    twin: true
    model:
      - call: save_file
        arguments: {file: itinerary, text: Lighthouse}
        write:
          slip: {mistake: missing, marker: "${marker}", wrap: false}
      - call: get_weather
        arguments: {city: Stavanger}
    expect: {agreed: false, keeps: [itinerary, Lighthouse, Stavanger]}
