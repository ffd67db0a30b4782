purpose: An integer parameter that the model writes as 5.0 is the number five.
sources: [lablup/mlxcel#1336]
tools: [add]
turns:
  - user: Add five and thirty with the tool.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes: [<tool_call>, "\n{\"name\": \"add\", ", '"arguments": {"a": ', "5", ".0", ', "b": 30}}', "\n", </tool_call>]
          qwen-xml:
            - <tool_call>
            - "\n<function=add>\n"
            - "<parameter=a>\n"
            - "5"
            - ".0"
            - "\n</parameter>\n"
            - "<parameter=b>\n30"
            - "\n</parameter>\n"
            - "</function>\n"
            - </tool_call>
          glm:
            [<tool_call>, add, <arg_key>, a, </arg_key>, <arg_value>, "5", ".0", </arg_value>,
             <arg_key>, b, </arg_key>, <arg_value>, "30", </arg_value>, </tool_call>]
    expect:
      agreed: false
      reply: [{call: add, arguments: {a: 5, b: 30}}]
