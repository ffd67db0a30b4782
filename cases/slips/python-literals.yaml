purpose: A boolean that the model writes as True, as some templates show it, is read as true.
sources: [lablup/mlxcel#1336]
tools:
  - name: set_alarm
    description: Switch the alarm on or off.
    parameters:
      type: object
      properties:
        armed: {type: boolean}
      required: [armed]
turns:
  - user: Switch the burglar alarm on.
    request: {max_tokens: 96}
    model:
      - raw:
          qwen-xml:
            [<tool_call>, "\n<function=set_alarm>\n", "<parameter=armed>\n", "True", "\n</parameter>\n", "</function>\n", </tool_call>]
          glm: [<tool_call>, set_alarm, <arg_key>, armed, </arg_key>, <arg_value>, "True", </arg_value>, </tool_call>]
    expect:
      agreed: false
      reply: [{call: set_alarm, arguments: {armed: true}}]
