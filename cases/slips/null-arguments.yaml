purpose: A JSON call whose arguments are null counts as {}, and the call after it still arrives.
sources: [sgl-project/sglang#37921]
tools: [list_tasks, get_weather]
request: {parallel_tool_calls: true}
turns:
  - user: In one turn, list all my tasks and get the weather in Turku.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes:
            - <tool_call>
            - "\n{\"name\": \"list_tasks\", "
            - '"arguments": null'
            - "}\n"
            - </tool_call>
            - "\n"
            - <tool_call>
            - "\n{\"name\": \"get_weather\", "
            - '"arguments": {"city": "Turku"}'
            - "}\n"
            - </tool_call>
    expect:
      agreed: false
      reply:
        - {call: list_tasks}
        - {call: get_weather, arguments: {city: Turku}}
