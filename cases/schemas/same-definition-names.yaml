purpose: Two tools may each define the same name differently.
stream: [true]
tools:
  - name: set_volume
    description: Set the volume.
    parameters:
      type: object
      properties:
        to: {$ref: "#/$defs/Setting"}
      required: [to]
      $defs:
        Setting: {type: integer}
  - name: set_lights
    description: Set the lights.
    parameters:
      type: object
      properties:
        to: {$ref: "#/$defs/Setting"}
      required: [to]
      $defs:
        Setting: {type: array, items: {type: boolean}}
request: {parallel_tool_calls: true}
turns:
  - user: In one turn, set the volume to 6, and the first light on and the second off.
    request: {max_tokens: 256}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: set_volume
        arguments: {to: 6}
      - call: set_lights
        arguments: {to: [true, false]}
