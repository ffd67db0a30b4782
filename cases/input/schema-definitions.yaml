purpose: A definition that a schema refers to reaches the model.
sources: [ollama/ollama#11444]
stream: [true]
tools:
  - name: paint_fence
    description: Paint the fence.
    parameters:
      type: object
      properties:
        shade: {$ref: "#/$defs/Shade"}
      required: [shade]
      $defs:
        Shade: {type: string, enum: [harbour-mist]}
turns:
  - user: Paint the fence in the only shade that is allowed.
    tripwire: {missing: harbour-mist, means: the schema's $defs were dropped}
    model:
      - call: paint_fence
        arguments: {shade: harbour-mist}
