# The shapes of /responses. Unknown fields, item types and event types are always allowed, and a field
# that OpenAI's own streams leave out (sequence_number, logprobs) is never required.
# `x-stream` and `x-always` name the `must` rule that owns a field, in streams or everywhere.
$defs:
  response:
    type: object
    required: [id, object, created_at, model, output, tools, tool_choice, parallel_tool_calls]
    properties:
      id: {type: string, x-stream: responses.required-fields}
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
          input_tokens: &counter {type: integer, x-stream: responses.usage-fields}
          output_tokens: *counter
          total_tokens: *counter
          input_tokens_details:
            type: object
            required: [cached_tokens]
            properties: {cached_tokens: *counter}
          output_tokens_details:
            type: object
            required: [reasoning_tokens]
            properties: {reasoning_tokens: *counter}

  item:
    type: object
    required: [type]
    properties:
      type: &needed {type: string, x-always: responses.required-fields}
      id: {type: string}
    allOf:
      - if: {required: [type], properties: {type: {const: message}}}
        then:
          required: [id, role, content, status]
          properties:
            role: {enum: [assistant]}
            status: &status {enum: [in_progress, completed, incomplete]}
            content: {type: array, items: {$ref: "#/$defs/part"}, x-always: responses.required-fields}
      - if: {required: [type], properties: {type: {const: reasoning}}}
        then:
          required: [id, summary]
          properties:
            summary: {type: array, x-stream: responses.required-fields}
      - if: {required: [type], properties: {type: {const: function_call}}}
        then:
          required: [call_id, name, arguments]
          properties: {call_id: *needed, name: *needed, arguments: *needed, status: *status}
      - if: {required: [type], properties: {type: {const: custom_tool_call}}}
        then:
          required: [call_id, name, input]
          properties: {call_id: *needed, name: *needed, input: *needed}

  part:
    type: object
    required: [type]
    if: {required: [type], properties: {type: {const: output_text}}}
    then:
      required: [text, annotations]
      properties: {text: *needed, annotations: {type: array}}

  response.created: &lifecycle
    required: [response]
    properties:
      sequence_number: {type: integer}
      response: {$ref: "#/$defs/response", x-always: responses.required-fields}
  response.in_progress: *lifecycle
  response.completed: *lifecycle
  response.incomplete: *lifecycle
  response.failed: *lifecycle

  response.output_item.added: &item-event
    required: [output_index, item]
    properties:
      output_index: &index {type: integer, x-always: responses.event-index}
      item: {$ref: "#/$defs/item", x-always: responses.required-fields}
  response.output_item.done: *item-event

  response.content_part.added: &part-event
    required: [item_id, output_index, content_index, part]
    properties:
      item_id: &text {type: string}
      output_index: *index
      content_index: &number {type: integer}
      part: {$ref: "#/$defs/part"}
  response.content_part.done: *part-event

  response.output_text.delta:
    required: [item_id, output_index, content_index, delta]
    properties: {item_id: *text, output_index: *index, content_index: *index, delta: *needed}
  response.output_text.done:
    required: [item_id, output_index, content_index, text]
    properties: {item_id: *text, output_index: *index, content_index: *index, text: *text}
  response.reasoning_text.delta:
    required: [item_id, output_index, content_index, delta]
    properties: {item_id: *text, output_index: *number, content_index: *number, delta: *text}
  response.reasoning_text.done:
    required: [item_id, output_index, content_index, text]
    properties: {item_id: *text, output_index: *number, content_index: *number, text: *text}
  response.reasoning_summary_text.delta:
    required: [item_id, output_index, summary_index, delta]
    properties: {item_id: *text, output_index: *number, summary_index: *number, delta: *text}
  response.function_call_arguments.delta:
    required: [item_id, output_index, delta]
    properties: {item_id: *text, output_index: *index, delta: *needed}
  response.function_call_arguments.done:
    required: [item_id, output_index, arguments]
    properties: {item_id: *text, output_index: *number, arguments: *text}
  response.custom_tool_call_input.delta:
    required: [item_id, output_index, delta]
    properties: {item_id: *text, output_index: *number, delta: *text}
  response.custom_tool_call_input.done:
    required: [item_id, output_index, input]
    properties: {item_id: *text, output_index: *number, input: *text}
