purpose: The functions of a namespace are in the prompt beside the other tools, and so is an earlier call to one.
apis: [responses]
tools:
  - read_file
  - type: namespace
    name: mcp__harbour
    description: Tools of the harbour office.
    tools:
      - name: next_tide
        description: Tells when the tide next turns at a port.
        parameters: {type: object, properties: {port: {type: string}}, required: [port]}
turns:
  - history:
      - user: When does the tide turn at Brest today?
      - assistant: [{call: next_tide, namespace: mcp__harbour, arguments: {port: Brest}}]
      - results: [It turns at a quarter past four.]
    mirror: true
