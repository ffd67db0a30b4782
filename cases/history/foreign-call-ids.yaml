purpose: Call ids that another server made up are accepted, whatever their form.
parameters:
  id:
    short: "0"
    punctuated: functions.get_weather:0
    long: toolu_01A2b3C4d5E6f7G8h9I0j1K2l3M4n5O6p7
apis: [chat, responses]
not_on: {messages: "it limits the characters of an id"}
stream: [true]
tools: [get_weather]
turns:
  - history:
      - user: Is it warm in Seville?
      - chat:
          - role: assistant
            tool_calls:
              - {id: "${id}", type: function, function: {name: get_weather, arguments: '{"city":"Seville"}'}}
          - {role: tool, tool_call_id: "${id}", content: Seville is sunny at 34 degrees.}
        responses:
          - {type: function_call, call_id: "${id}", name: get_weather, arguments: '{"city":"Seville"}'}
          - {type: function_call_output, call_id: "${id}", output: Seville is sunny at 34 degrees.}
    cue: Seville is sunny at 34 degrees
    model:
      - text: Yes, it is hot there.
