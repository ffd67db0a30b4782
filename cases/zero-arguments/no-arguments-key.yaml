purpose: A JSON call that leaves out its arguments key counts as {}, and the call after it still arrives.
sources: [sgl-project/sglang#37921]
tools: [current_time, get_weather]
request: {parallel_tool_calls: true}
turns:
  - user: With two calls at once, get the time and the weather in Riga.
    model:
      - raw:
          hermes:
            - <tool_call>
            - "\n{\"name\": \"current_time\""
            - "}\n"
            - </tool_call>
            - "\n"
            - <tool_call>
            - "\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Riga\"}}\n"
            - </tool_call>
    expect:
      # A server whose grammar forbids the slip is right too.
      agreed: false
      reply:
        - call: current_time
        - call: get_weather
          arguments: {city: Riga}
