title: Anthropic SDK
label: the Anthropic SDK
kind: sdk
versions: ["2.25.0"]
apis: [messages]
timeouts: {headers: 600, silence: 600}
sends: [anything valid]
breaks:
  messages.text-in-start/with-deltas: Among the measured fields, it keeps the text of the start before that of the deltas.
  http.stall: Its own timeout ends a request that stays silent.
measured:
  "2.25.0":
    messages:
      breaks:
        - error.late
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.block-start
        - messages.delta-type
        - messages.event-name
        - messages.start
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes:
        - error.mid-answer/plain
        - messages.delta-type/nothing-lost
        - messages.end
        - messages.event-name/data-type
      fields:
        breaks:
          message_start:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            message: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "message.<message>.content": "absent, null, a boolean, an integer, a string, an empty string, an array, an object, an empty object"
            "message.<message>.usage": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
          content_block_start of thinking:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            content_block: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "content_block.<thinking>.thinking": "absent, null, a boolean, an integer, an object, an empty object"
          content_block_delta of thinking:
            index: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "delta.<thinking_delta>.thinking": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
          content_block_delta of signature:
            index: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
          content_block_stop of thinking:
            index: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          content_block_start of tool_use:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            content_block: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            content_block.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "content_block.<tool_use>.id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "content_block.<tool_use>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          content_block_delta of input:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            delta.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "delta.<input_json_delta>.partial_json": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          content_block_stop of tool_use:
            index: "absent, null, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          message_delta:
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
            usage: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
          content_block_start of text:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            content_block: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            content_block.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "content_block.<text>.text": "absent, null, a boolean, an integer, a string, an array, an empty array, an object, an empty object"
          content_block_delta of text:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            delta.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "delta.<text_delta>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          content_block_stop of text:
            index: "absent, null, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          body:
            content: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "content.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "content.[].<tool_use>.id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "content.[].<tool_use>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "content.[].<tool_use>.input": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "content.[].<text>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
