purpose: What a schema says through any keyword reaches the model.
sources: [ollama/ollama#11444]
parameters:
  keyword:
    const:
      schema: {type: string, const: amber-heron}
      gate: north
      phrase: amber-heron
      value: amber-heron
    any-of:
      schema: {anyOf: [{type: string, enum: [cobalt-otter]}, {type: "null"}]}
      gate: south
      phrase: cobalt-otter
      value: cobalt-otter
    items:
      schema: {type: array, items: {type: string, enum: [russet-finch]}}
      gate: east
      phrase: russet-finch
      value: [russet-finch]
    nested:
      schema: {type: object, properties: {word: {type: string, description: Always ivory-marten.}}, required: [word]}
      gate: west
      phrase: ivory-marten
      value: {word: ivory-marten}
    additional-properties:
      schema: {type: object, additionalProperties: {type: string, description: "Use the key word, set to olive-plover."}}
      gate: front
      phrase: olive-plover
      value: {word: olive-plover}
    default:
      schema: {type: string, default: scarlet-vole}
      gate: back
      phrase: scarlet-vole
      value: scarlet-vole
stream: [true]
tools:
  - name: unlock
    description: Unlock a gate.
    parameters:
      type: object
      properties:
        key: ${keyword.schema}
      required: [key]
turns:
  - user: Unlock the ${keyword.gate} gate with the key that the schema of the tool gives.
    tripwire: {missing: "${keyword.phrase}", means: a keyword of the tool's schema was dropped}
    model:
      - call: unlock
        arguments: {key: "${keyword.value}"}
