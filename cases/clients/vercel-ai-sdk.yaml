title: Vercel AI SDK
label: the Vercel AI SDK
kind: framework
position: 12
versions: ["7.1.5"]
apis: [chat, responses, messages]
needs:
  - name: an answer
    core: true
    cases: [basics/text-answer, basics/tools-not-used, reasoning/before-text]
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call]
  - name: a call's result
    core: true
    cases: [each-client/tool-loop, each-client/reasoning-loop, tasks/vercel-ai-sdk-reasoning]
  # A task goes on without that text. The other needs have answers and calls that must not be lost.
  - name: text before a call
    rule: reply.text
    cases: [each-client/conversation]
  - name: text before a call
    rule: responses.item-done
    cases: [each-client/conversation]
  - name: a conversation
    core: true
    cases: [each-client/conversation, tasks/vercel-ai-sdk-shell]
  - name: MCP tools
    cases: [each-client/mcp-tool, tasks/vercel-ai-sdk]
  - name: parallel calls
    cases: [parallel/by-default]
  - name: system prompt
    cases: [input/system-prompt]
requests:
  vercel-ai-sdk-chat:
    purpose: What the Vercel AI SDK 7.1.5 sends on the chat API.
    api: chat
    headers: &headers {user-agent: ai-sdk-openai/4.0.133 ai-sdk-provider-utils/5.0.91 node.js/24}
    fields: {tool_choice: auto}
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    history:
      - {where: {role: assistant}, drop: [reasoning_content]}
      - {where: {role: assistant, content: ""}, set: {content: null}}
  vercel-ai-sdk-responses:
    purpose: What the Vercel AI SDK 7.1.5 sends on the Responses API, where it refers to the items that the server stored.
    api: responses
    headers: *headers
    fields: {tool_choice: auto}
    omit: [store]
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    item_ids: true
    history:
      - {where: {role: system}, drop: [type, id], set: {content: $content.0.text}}
      - {where: {role: user}, drop: [type, id]}
      - {where: {role: assistant}, drop: [role, content, status], set: {type: item_reference}}
      - {where: {type: reasoning}, drop: [summary, content, encrypted_content], set: {type: item_reference}}
      - {where: {type: function_call}, drop: [id, status]}
      - {where: {type: function_call_output}, drop: [id]}
  vercel-ai-sdk-messages:
    purpose: What the Vercel AI SDK 7.1.5 sends on the Messages API.
    api: messages
    omit: [thinking]
    headers: {user-agent: ai-sdk-anthropic/4.0.119 ai-sdk-provider-utils/5.0.91 node.js/24}
    fields: {max_tokens: 4096, tool_choice: {type: auto}}
    tool_fields: {eager_input_streaming: true}
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
drive:
  registry: npm
  package: ai
  companions:
    "@ai-sdk/openai": "4.0.133"
    "@ai-sdk/anthropic": "4.0.119"
    "@ai-sdk/mcp": "2.0.108"
    zod: "4.6.7"
  node: 22
  loop: vercel-ai-sdk.mjs
measured:
  "7.1.5":
    chat:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [propertyNames]
        rewrites: [add-root-properties, close-root]
    chat-plain:
      breaks:
        - chat.finish-reason
        - error.late
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - tools.arguments-json
      copes: [error.mid-answer/plain, reply.reasoning, tools.call-ids]
      fields:
        classes: [absent, "null"]
        breaks:
          body with a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].message": "absent, null"
            "choices.[].message.tool_calls": "absent, null"
            "choices.[].message.tool_calls.[]": "null"
            "choices.[].message.tool_calls.[].type": "absent, null"
            "choices.[].message.tool_calls.[].function": "absent, null"
            "choices.[].message.tool_calls.[].function.name": "absent, null"
            "choices.[].message.tool_calls.[].function.arguments": "absent, null"
            "choices.[].finish_reason": "absent, null"
          body with text:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].message": "absent, null"
            "choices.[].message.content": "absent, null"
    chat-stream:
      breaks:
        - chat.finish-reason
        - chat.required-fields
        - error.chat-frame
        - error.false-success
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
        - reply.cut
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes:
        - chat.call-index
        - reply.reasoning
        - sse.after-done
        - sse.final-blank-line/only-usage
        - sse.stray-line/whole-answer
        - tools.call-ids
      fields:
        classes: [absent, "null"]
        breaks:
          role chunk: {choices: "absent, null", "choices.[]": "null", "choices.[].index": "absent, null"}
          reasoning chunk: {choices: "absent, null", "choices.[]": "null", "choices.[].index": "absent, null"}
          first chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].index": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.name": "absent, null"
          later chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].index": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.arguments": "absent, null"
          finish chunk:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].finish_reason": "absent, null"
          usage chunk: {choices: "absent, null"}
          text chunk:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.content": "absent, null"
    messages:
      tools: {name: "{tool}", name_keeps: null, rewrites: [add-root-properties, close-root]}
    messages-plain:
      breaks:
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.required-fields
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
      copes: [messages.call-promised, reply.reasoning, tools.call-ids]
      fields:
        classes: [absent, "null"]
        breaks:
          body:
            type: "absent, null"
            content: "absent, null"
            "content.[]": "null"
            "content.[].type": "absent, null"
            "content.[].<thinking>.thinking": "absent, null"
            "content.[].<thinking>.signature": "absent, null"
            "content.[].<tool_use>.id": "absent, null"
            "content.[].<tool_use>.name": "absent, null"
            "content.[].<tool_use>.input": "absent, null"
            stop_reason: "absent, null"
            usage: "absent, null"
            usage.input_tokens: "absent, null"
            usage.output_tokens: "absent, null"
            "content.[].<text>.text": "absent, null"
    messages-stream:
      breaks:
        - error.false-success
        - error.late
        - error.messages-frame
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.block-start
        - messages.block-stop/late-event
        - messages.delta-type
        - messages.delta-type/nothing-lost
        - messages.end
        - messages.required-fields
        - messages.text-in-start
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes:
        - messages.block-stop/thinking
        - messages.call-promised
        - messages.event-name
        - messages.start
        - reply.reasoning
        - tools.call-ids
      fields:
        classes: [absent, "null"]
        breaks:
          message_start:
            type: "absent, null"
            message: "absent, null"
            "message.<message>.usage": "absent, null"
            "message.<message>.usage.input_tokens": "absent, null"
          content_block_start of thinking:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
            "content_block.<thinking>.thinking": "absent, null"
          content_block_delta of thinking:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<thinking_delta>.thinking": "absent, null"
          content_block_delta of signature:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<signature_delta>.signature": "absent, null"
          content_block_stop of thinking: {type: "absent, null", index: "absent, null"}
          content_block_start of tool_use:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
            "content_block.<tool_use>.id": "absent, null"
            "content_block.<tool_use>.name": "absent, null"
            "content_block.<tool_use>.input": "null"
          content_block_delta of input:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<input_json_delta>.partial_json": "absent, null"
          content_block_stop of tool_use: {type: "absent, null", index: "absent, null"}
          message_delta:
            type: "absent, null"
            delta: "absent, null"
            delta.stop_reason: "absent, null"
            usage: "absent, null"
            usage.output_tokens: "absent, null"
          message_stop: {type: "absent, null"}
          content_block_start of text:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
            "content_block.<text>.text": "absent, null"
          content_block_delta of text:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<text_delta>.text": "absent, null"
          content_block_stop of text: {type: "absent, null", index: "absent, null"}
    responses:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [propertyNames]
        rewrites: [add-root-properties, close-root]
        strict: false
    responses-plain:
      breaks:
        - error.late
        - error.mid-answer/plain
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - responses.required-fields
        - responses.usage-fields
        - tools.arguments-json
      copes: [reply.reasoning, tools.call-ids]
      fields:
        classes: [absent, "null"]
        breaks:
          body:
            id: "null"
            created_at: "null"
            model: "null"
            output: "absent, null"
            "output.[]": "null"
            "output.[].<reasoning>.id": "absent, null"
            "output.[].type": "absent, null"
            "output.[].<reasoning>.summary": "absent, null"
            "output.[].<reasoning>.summary.[]": "null"
            "output.[].<reasoning>.summary.[].type": "absent, null"
            "output.[].<reasoning>.summary.[].<summary_text>.text": "absent, null"
            "output.[].<function_call>.id": "absent, null"
            "output.[].<function_call>.call_id": "absent, null"
            "output.[].<function_call>.name": "absent, null"
            "output.[].<function_call>.arguments": "absent, null"
            usage.input_tokens: "absent, null"
            usage.output_tokens: "absent, null"
            usage.total_tokens: "null"
            "output.[].<message>.id": "absent, null"
            "output.[].<message>.role": "absent, null"
            "output.[].<message>.content": "absent, null"
            "output.[].<message>.content.[]": "null"
            "output.[].<message>.content.[].type": "absent, null"
            "output.[].<message>.content.[].<output_text>.text": "absent, null"
            "output.[].<message>.content.[].<output_text>.annotations": "absent, null"
    responses-stream:
      breaks:
        - error.false-success
        - error.late
        - error.mid-answer
        - error.refused
        - error.responses-frame
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - responses.deltas-match
        - responses.event-index
        - responses.event-type
        - responses.item-added
        - responses.item-done
        - responses.required-fields/no-item-id-throughout
        - responses.required-fields/same-id-throughout
        - responses.terminal
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes:
        - reply.reasoning
        - responses.created
        - responses.event-index/shared
        - responses.final-output
        - responses.item-added/part
        - responses.item-done/reasoning
        - tools.call-ids
      fields:
        classes: [absent, "null"]
        breaks:
          created:
            type: "absent, null"
            response: "absent, null"
            response.id: "absent, null"
            response.created_at: "absent, null"
            response.model: "absent, null"
          in_progress:
            type: "absent, null"
            response: "absent, null"
            response.id: "absent, null"
            response.created_at: "absent, null"
            response.model: "absent, null"
          output_item.added of reasoning:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            "item.<reasoning>.id": "absent, null"
            item.type: "absent, null"
          reasoning_summary_part.added of reasoning: {type: "absent, null", item_id: "absent, null", summary_index: "absent, null"}
          reasoning_summary_text.delta of reasoning:
            type: "absent, null"
            item_id: "absent, null"
            summary_index: "absent, null"
            delta: "absent, null"
          reasoning_summary_text.done of reasoning: {type: "absent, null"}
          reasoning_summary_part.done of reasoning: {type: "absent, null", item_id: "absent, null", summary_index: "absent, null"}
          content_part.added of reasoning: {type: "absent, null"}
          reasoning_text.delta of reasoning: {type: "absent, null"}
          reasoning_text.done of reasoning: {type: "absent, null"}
          content_part.done of reasoning: {type: "absent, null"}
          output_item.done of reasoning:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            "item.<reasoning>.id": "absent, null"
            item.type: "absent, null"
          output_item.added of function_call:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            "item.<function_call>.id": "absent, null"
            item.type: "absent, null"
            "item.<function_call>.call_id": "absent, null"
            "item.<function_call>.name": "absent, null"
            "item.<function_call>.arguments": "absent, null"
          function_call_arguments.delta of function_call:
            type: "absent, null"
            output_index: "absent, null"
            item_id: "absent, null"
            delta: "absent, null"
          function_call_arguments.done of function_call:
            type: "absent, null"
            output_index: "absent, null"
            item_id: "absent, null"
            arguments: "absent, null"
          output_item.done of function_call:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            "item.<function_call>.id": "absent, null"
            item.type: "absent, null"
            "item.<function_call>.status": "absent, null"
            "item.<function_call>.call_id": "absent, null"
            "item.<function_call>.name": "absent, null"
            "item.<function_call>.arguments": "absent, null"
          completed:
            type: "absent, null"
            response: "absent, null"
            response.usage.input_tokens: "absent, null"
            response.usage.output_tokens: "absent, null"
            response.usage.total_tokens: "null"
          output_item.added of message:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            "item.<message>.id": "absent, null"
            item.type: "absent, null"
          content_part.added of message: {type: "absent, null"}
          output_text.delta of message: {type: "absent, null", item_id: "absent, null", delta: "absent, null"}
          output_text.done of message: {type: "absent, null"}
          content_part.done of message: {type: "absent, null"}
          output_item.done of message:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            "item.<message>.id": "absent, null"
            item.type: "absent, null"
