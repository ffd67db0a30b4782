purpose: A tool result that is itself JSON, or looks like template syntax, reaches the model as text.
parameters:
  result:
    object: '{"status": "shipped by night ferry", "items": [1, 2], "error": null}'
    array: '[{"type": "status", "value": "shipped by night ferry"}]'
    template: "{{ status }} {% if late %} shipped by night ferry {# {0} %s"
stream: [true]
tools: [read_file]
turns:
  - history:
      - user: Read order.txt and tell me how the order was shipped.
      - assistant: [{call: read_file, arguments: {path: order.txt}}]
      - results: ["${result}"]
    cue: tell me how the order was shipped
    tripwire: {missing: shipped by night ferry, means: a tool result was dropped or rewritten}
    model:
      - {text: night ferry, exact: true}
