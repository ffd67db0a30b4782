# The shapes of /chat/completions. Unknown fields are always allowed.
# These are `should`s. strictness.json says which departures break a client.
$defs:
  chunk:
    type: object
    required: [id, object, created, model, choices]
    properties:
      id: {type: string}
      object: {enum: [chat.completion.chunk]}
      created: {type: integer}
      model: {type: string}
      usage: {$ref: "#/$defs/usage"}
      choices:
        type: array
        items:
          type: object
          required: [index, delta, finish_reason]
          properties:
            index: {type: integer}
            finish_reason: {enum: [stop, length, tool_calls, content_filter, function_call, null]}
            delta:
              type: object
              properties:
                role: {enum: [assistant, developer, system, user, tool, null]}
                content: {type: [string, "null"]}
                tool_calls:
                  type: [array, "null"]
                  items:
                    type: object
                    required: [index]
                    properties:
                      index: {type: integer}
                      id: {type: [string, "null"]}
                      type: {enum: [function, null]}
                      function:
                        type: object
                        properties:
                          name: {type: [string, "null"]}
                          arguments: {type: [string, "null"]}
  completion:
    type: object
    required: [id, object, created, model, choices]
    properties:
      id: {type: string}
      object: {enum: [chat.completion]}
      created: {type: integer}
      model: {type: string}
      usage: {$ref: "#/$defs/usage"}
      choices:
        type: array
        items:
          type: object
          required: [index, message]
          properties:
            index: {type: integer}
            finish_reason: {enum: [stop, length, tool_calls, content_filter, function_call, null]}
            message:
              type: object
              required: [role, content]
              properties:
                role: {enum: [assistant]}
                content: {type: [string, "null"]}
                tool_calls:
                  type: [array, "null"]
                  items:
                    type: object
                    required: [id, type, function]
                    properties:
                      id: {type: string}
                      type: {enum: [function]}
                      function:
                        type: object
                        required: [name, arguments]
                        properties:
                          name: {type: string}
                          arguments: {type: string}
  usage:
    type: [object, "null"]
    required: [prompt_tokens, completion_tokens, total_tokens]
    properties:
      prompt_tokens: {type: integer}
      completion_tokens: {type: integer}
      total_tokens: {type: integer}
      prompt_tokens_details: {type: [object, "null"]}
      completion_tokens_details: {type: [object, "null"]}
