# The shapes of /messages. Unknown fields, block types and event types are always allowed.
# These are `should`s. strictness.json says which departures break a client.
$defs:
  message:
    type: object
    required: [id, type, role, model, content, stop_reason, stop_sequence]
    properties:
      id: &text {type: string}
      type: {enum: [message]}
      role: {enum: [assistant]}
      model: *text
      content: {type: array, items: {$ref: "#/$defs/block"}}
      stop_reason: &text-or-null {type: [string, "null"]}
      stop_sequence: *text-or-null
      usage:
        type: object
        required: [input_tokens, output_tokens]
        properties:
          input_tokens: &integer {type: integer}
          output_tokens: *integer
          cache_read_input_tokens: &integer-or-null {type: [integer, "null"]}
          cache_creation_input_tokens: *integer-or-null
  block:
    type: object
    required: [type]
    properties: {type: *text}
    allOf:
      - if: {properties: {type: {const: text}}}
        then: {required: [text], properties: {text: *text}}
      - if: {properties: {type: {const: thinking}}}
        then: {required: [thinking], properties: {thinking: *text}}
      - if: {properties: {type: {const: tool_use}}}
        then: {required: [id, name, input], properties: {id: *text, name: *text, input: {type: object}}}
  message_start:
    required: [type, message]
    properties:
      message: {$ref: "#/$defs/message"}
  content_block_start:
    required: [type, index, content_block]
    properties:
      index: *integer
      content_block: {$ref: "#/$defs/block"}
  content_block_delta:
    required: [type, index, delta]
    properties:
      index: *integer
      delta:
        type: object
        required: [type]
        allOf:
          - if: {properties: {type: {const: text_delta}}}
            then: {required: [text], properties: {text: *text}}
          - if: {properties: {type: {const: thinking_delta}}}
            then: {required: [thinking], properties: {thinking: *text}}
          - if: {properties: {type: {const: signature_delta}}}
            then: {required: [signature], properties: {signature: *text}}
          - if: {properties: {type: {const: input_json_delta}}}
            then: {required: [partial_json], properties: {partial_json: *text}}
  content_block_stop:
    required: [type, index]
    properties: {index: *integer}
  message_delta:
    required: [type, delta]
    properties:
      delta:
        type: object
        required: [stop_reason, stop_sequence]
        properties: {stop_reason: *text-or-null, stop_sequence: *text-or-null}
      usage:
        type: object
        required: [output_tokens]
        properties: {output_tokens: *integer, input_tokens: *integer-or-null}
  message_stop:
    required: [type]
