title: OpenAI SDK
label: the OpenAI SDK
kind: sdk
position: 3
versions: ["3.76.1"]
apis: [chat, responses]
timeouts: {headers: 600, silence: 600}
sends: [anything valid]
needs:
  - name: an answer
    core: true
    cases: [basics/text-answer, basics/conversation, basics/tools-not-used, basics/string-input]
  - name: a call
    core: true
    cases: [basics/tool-call]
  - name: a call's result
    core: true
    cases: [basics/tool-loop]
  - name: parallel calls
    cases: [parallel/by-default, parallel/replay]
  - name: text before a call
    cases: [preamble/before-call]
  - name: system prompt
    cases: [input/system-prompt]
gets_by_without:
  - history/call-message-content
  - history/empty-result
  - input/tool-description
  - limits/cut-in-text
  - usage/not-requested
# Any stream counts against the helper. On the published runs, these show each of its faults that no need shows.
stream_helper_cases:
  - codex/custom-tool[responses-stream]
  - parallel/name-is-a-prefix[chat-stream]
  - unicode/byte-tokens[responses-stream]
breaks:
  responses.event-index/shared: Its stream helper finds an item by its index. The replay of each stream checks that.
  responses.item-added/part: Its stream helper raises on text for a part that it lacks. The replay of each stream checks that.
  reply.calls/name-added-to: Among the measured fields, it joins a `name` in a later delta to the first.
  http.stall: Its own timeout ends a request that stays silent.
copes:
  reply.text/added-to-calls: Among the measured fields, a string in a call's `content` has no effect.
  error.mid-answer/whole-answer-no-error-event: Among the measured fields, `response.error` has no effect.
measured:
  "3.76.1":
    chat:
      breaks:
        - chat.call-index
        - chat.finish-reason/no-choice
        - error.late
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - sse.after-done
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes: [chat.finish-reason, chat.finish-reason/unknown, error.mid-answer/plain]
      fields:
        breaks:
          role chunk:
            choices: "absent, null, a boolean, an integer, a string, an empty string, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].index": "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta.content": "a boolean, an integer, a string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an object, an empty object"
            "choices.[].logprobs": "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          reasoning chunk:
            choices: "absent, null, a boolean, an integer, a string, an object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].index": "absent, null, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta.content": a string
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an object, an empty object"
            "choices.[].logprobs": "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          first chunk of a call:
            object: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].index": "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].index": "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].function.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function.arguments": "a boolean, an integer, a string, an array, an empty array, an object, an empty object"
            "choices.[].logprobs": "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          later chunk of a call:
            object: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].index": "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].index": "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].function.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function.name": a string
            "choices.[].delta.tool_calls.[].type": "null, a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].logprobs": "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          finish chunk:
            choices: "absent, null, a boolean, an integer, a string, an object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].index": "absent, null, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta.content": a string
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an array, an object"
            "choices.[].logprobs": "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          usage chunk:
            choices: "absent, null, a boolean, an integer, a string, an array, an object"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          text chunk:
            object: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].index": "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.content": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an array, an object"
            "choices.[].logprobs": "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          body with a call:
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].message": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].message.tool_calls": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[].message.tool_calls.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].message.tool_calls.[].id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "choices.[].message.tool_calls.[].function": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].message.tool_calls.[].function.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].message.tool_calls.[].function.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          body with text:
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].message": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].message.content": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].message.tool_calls": "a boolean, an integer, negative, a fraction, a string, an array, an object"
    responses:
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
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - responses.created
        - responses.event-index
        - responses.event-type
        - responses.final-output
        - responses.item-added
        - responses.terminal
        - sse.after-done
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes: [error.mid-answer/plain, responses.required-fields/same-id-throughout]
      fields:
        breaks:
          created:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            response: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.id: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            response.output: "a boolean, an integer, a string, an empty string, an array, an object, an empty object"
          in_progress:
            type: "an array, an empty array, an object, an empty object"
            response: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.id: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            response.output: "a boolean, an integer, a string, an array, an object"
          output_item.added of reasoning:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            output_index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
          reasoning_summary_part.added of reasoning: {type: "an array, an empty array, an object, an empty object"}
          reasoning_summary_text.delta of reasoning: {type: "an array, an empty array, an object, an empty object"}
          reasoning_summary_text.done of reasoning: {type: "an array, an empty array, an object, an empty object"}
          reasoning_summary_part.done of reasoning: {type: "an array, an empty array, an object, an empty object"}
          content_part.added of reasoning:
            type: "an array, an empty array, an object, an empty object"
            output_index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          reasoning_text.delta of reasoning: {type: "an array, an empty array, an object, an empty object"}
          reasoning_text.done of reasoning: {type: "an array, an empty array, an object, an empty object"}
          content_part.done of reasoning: {type: "an array, an empty array, an object, an empty object"}
          output_item.done of reasoning:
            type: "an array, an empty array, an object, an empty object"
            output_index: "an array, an empty array, an object, an empty object"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          output_item.added of function_call:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            output_index: "absent, null, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<function_call>.id": "a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<function_call>.call_id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<function_call>.arguments": "absent, null, a boolean, an integer, an object, an empty object"
          function_call_arguments.delta of function_call:
            type: "an array, an empty array, an object, an empty object"
            output_index: "absent, null, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
          function_call_arguments.done of function_call: {type: "an array, an empty array, an object, an empty object"}
          output_item.done of function_call:
            type: "an array, an empty array, an object, an empty object"
            output_index: "an array, an empty array, an object, an empty object"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<function_call>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<function_call>.call_id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          completed:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            response: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.id: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            response.output: "a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "response.output.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "response.output.[].<reasoning>.id": "an array, an empty array, an object, an empty object"
            "response.output.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "response.output.[].<function_call>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "response.output.[].<function_call>.call_id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "response.output.[].<function_call>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "response.output.[].<function_call>.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
            "response.output.[].<message>.id": "an array, an empty array, an object, an empty object"
            "response.output.[].<message>.content": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "response.output.[].<message>.content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "response.output.[].<message>.content.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "response.output.[].<message>.content.[].<output_text>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          output_item.added of message:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            output_index: "absent, null, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<message>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.content": "absent, null, a boolean, an integer, a string, an empty string, an array, an object, an empty object"
          content_part.added of message:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            output_index: "absent, null, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            part: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            part.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "part.<output_text>.text": "absent, null, a boolean, an integer, an object, an empty object"
          output_text.delta of message:
            type: "an array, an empty array, an object, an empty object"
            output_index: "absent, null, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            content_index: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
          output_text.done of message:
            type: "an array, an empty array, an object, an empty object"
            output_index: "absent, null, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            content_index: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          content_part.done of message: {type: "an array, an empty array, an object, an empty object"}
          output_item.done of message:
            type: "an array, an empty array, an object, an empty object"
            output_index: "an array, an empty array, an object, an empty object"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<message>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            error: "a boolean, an integer, negative, a fraction, a string, an array, an object"
          body:
            output: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "output.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "output.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "output.[].<function_call>.call_id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "output.[].<function_call>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "output.[].<function_call>.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "output.[].<message>.content": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "output.[].<message>.content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "output.[].<message>.content.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "output.[].<message>.content.[].<output_text>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
