# The shapes of /responses. Unknown fields, item types and event types are always allowed, and a field
# that OpenAI's own streams leave out (sequence_number, logprobs) is never required.
# These are `should`s. strictness.json says which departures break a client.
$defs:
  response:
    type: object
    required: [id, object, created_at, model, output, tools, tool_choice, parallel_tool_calls]
    properties:
      id: {type: string}
      object: {enum: [response]}
      created_at: {type: number}
      model: {type: string}
      status: {enum: [completed, failed, in_progress, cancelled, queued, incomplete]}
      output: {type: array, items: {$ref: "#/$defs/item"}}
      incomplete_details:
        type: [object, "null"]
        properties:
          reason: {enum: [max_output_tokens, content_filter]}
      usage:
        type: [object, "null"]
        required: [input_tokens, output_tokens, total_tokens, input_tokens_details, output_tokens_details]
        properties:
          input_tokens: &integer {type: integer}
          output_tokens: *integer
          total_tokens: *integer
          input_tokens_details:
            type: object
            required: [cached_tokens]
            properties: {cached_tokens: *integer}
          output_tokens_details:
            type: object
            required: [reasoning_tokens]
            properties: {reasoning_tokens: *integer}

  item:
    type: object
    required: [type]
    properties:
      type: &text {type: string}
      id: {type: string}
    allOf:
      - if: {required: [type], properties: {type: {const: message}}}
        then:
          required: [id, role, content, status]
          properties:
            role: {enum: [assistant]}
            status: &status {enum: [in_progress, completed, incomplete]}
            content: {type: array, items: {$ref: "#/$defs/part"}}
      - if: {required: [type], properties: {type: {const: reasoning}}}
        then:
          required: [id, summary]
          properties:
            summary: {type: array}
      - if: {required: [type], properties: {type: {const: function_call}}}
        then:
          required: [call_id, name, arguments]
          properties: {call_id: *text, name: *text, arguments: *text, status: *status}
      - if: {required: [type], properties: {type: {const: custom_tool_call}}}
        then:
          required: [call_id, name, input]
          properties: {call_id: *text, name: *text, input: *text}

  part:
    type: object
    required: [type]
    if: {required: [type], properties: {type: {const: output_text}}}
    then:
      required: [text, annotations]
      properties: {text: *text, annotations: {type: array}}

  response.created: &lifecycle
    required: [response]
    properties:
      sequence_number: {type: integer}
      response: {$ref: "#/$defs/response"}
  response.in_progress: *lifecycle
  response.completed: *lifecycle
  response.incomplete: *lifecycle
  response.failed: *lifecycle

  response.output_item.added: &item-event
    required: [output_index, item]
    properties:
      output_index: *integer
      item: {$ref: "#/$defs/item"}
  response.output_item.done: *item-event

  response.content_part.added: &part-event
    required: [item_id, output_index, content_index, part]
    properties:
      item_id: *text
      output_index: *integer
      content_index: *integer
      part: {$ref: "#/$defs/part"}
  response.content_part.done: *part-event

  response.output_text.delta:
    required: [item_id, output_index, content_index, delta]
    properties: {item_id: *text, output_index: *integer, content_index: *integer, delta: *text}
  response.output_text.done:
    required: [item_id, output_index, content_index, text]
    properties: {item_id: *text, output_index: *integer, content_index: *integer, text: *text}
  response.reasoning_text.delta:
    required: [item_id, output_index, content_index, delta]
    properties: {item_id: *text, output_index: *integer, content_index: *integer, delta: *text}
  response.reasoning_text.done:
    required: [item_id, output_index, content_index, text]
    properties: {item_id: *text, output_index: *integer, content_index: *integer, text: *text}
  response.reasoning_summary_text.delta:
    required: [item_id, output_index, summary_index, delta]
    properties: {item_id: *text, output_index: *integer, summary_index: *integer, delta: *text}
  response.function_call_arguments.delta:
    required: [item_id, output_index, delta]
    properties: {item_id: *text, output_index: *integer, delta: *text}
  response.function_call_arguments.done:
    required: [item_id, output_index, arguments]
    properties: {item_id: *text, output_index: *integer, arguments: *text}
  response.custom_tool_call_input.delta:
    required: [item_id, output_index, delta]
    properties: {item_id: *text, output_index: *integer, delta: *text}
  response.custom_tool_call_input.done:
    required: [item_id, output_index, input]
    properties: {item_id: *text, output_index: *integer, input: *text}
