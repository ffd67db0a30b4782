# One plain sentence for each fault: what was sent, and what the server did. Keep it near 90 characters.
# A rule has one sentence, or one for each pattern of its `cause`. The first pattern that fits is taken.
# {sends} is "Codex sends" or "The request has". {cause} is the finding's. {provoked} comes from `provocations`.
# {0} and {1} are what the stars of the pattern stand for, or the cause. {keyword} and {a_subject} are {0} as a noun.
# A rule without an entry is told by its own message.
rules:
  cache.reused: A conversation goes on, and the server does not reuse its cached prompt
  chat.after-finish: The server streams more output after the finish_reason
  chat.call-index: The model makes two calls, and the server streams both under one index
  chat.call-start: The model makes a call, and the server's first delta of it has no {cause}
  chat.empty-field: The server sends an empty {cause}, where OpenAI leaves it out
  chat.finish-matches:
    stop: The model makes a call, and the server gives the finish_reason "stop"
    "*": The server gives the finish_reason "tool_calls", and sends no call
  chat.finish-reason:
    no event: The server answers a chat request with HTTP 200, and then sends no event
    unknown: The server ends a chat answer with a finish_reason that the API does not have
    "*": The server ends a chat answer with neither a finish_reason nor an error
  chat.ignored-field: The request sets {cause}, and the server silently ignores it
  chat.null-field: The server sends {cause} as null, where OpenAI leaves it out
  chat.placement: &placed "The server sends a field where the vendor does not: {cause}"
  chat.required-fields: &required
    "* lacks *": The server sends `{0}` without `{1}`, which a client needs
    "* is null": The server sends null for `{0}`, where a client needs a value
    "*": "The server's answer has a field that a client cannot read: {cause}"
  chat.role: The server streams a chat answer, and never gives its role
  chat.shape: &shape "The server's answer does not fit the API's schema: {cause}"
  chat.stable-id: The server changes the id of a chat answer between its chunks
  client.task: The real client is given a task, and does not get it done on this server
  error.accepted: "{invalid}, and the server answers as if it were valid"
  error.body: The server refuses a request, and its body has no error.message
  error.chat-frame: The server reports an error in a chat stream, in a form that is not the API's
  error.false-success: The server reports an error, and then ends the same stream as a success
  error.ignorable: "{provoked}, which changes no answer, and the server refuses it"
  error.late: "{provoked}, and the server sends an error after HTTP 200"
  error.late-overflow: The prompt is too long, and the server says so after HTTP 200, not with a 400
  error.messages-body: The server refuses a Messages request, and its error is not in that API's form
  error.messages-frame: The server reports an error in a Messages stream, in an event not named "error"
  error.mid-answer: "{provoked}, and the server fails in the middle of its answer"
  error.refused: "{provoked}, and the server refuses it"
  error.responses-frame:
    no response.failed: A Responses stream fails, and the server does not end it with response.failed
    "*": A Responses stream fails, and the server's response.failed has no usable error.{cause}
  error.silent-overflow:
    shortened: The prompt is too long, and the server shortens it with no error
    "*": The prompt is too long, and the server gives an empty answer with no error
  error.status-5xx: "{provoked}, and the server fails with a 5xx"
  error.strict: "{cause} sends a request outside the specification, and the server refuses it"
  error.unknown-overflow: The prompt is too long, and the server says so in a way that an agent does not know
  gateway.appended: The gateway adds [DONE] to a stream of an API that has none
  gateway.buffered: The upstream streams half an answer, and the gateway holds it back
  gateway.cancel: The client hangs up, and the gateway goes on reading from the upstream
  gateway.error-details: The upstream sends an error, and the gateway loses its {cause}
  gateway.failure:
    success: The upstream fails half-way, and the gateway reports a success
    waiting: The upstream fails half-way, and the gateway leaves the client waiting
    "*": The upstream fails half-way, and the gateway ends the answer with no error
  gateway.labels: &setting "The request has a setting, and the gateway loses or changes it: {cause}"
  gateway.messages:
    ids: The request has a tool result, and the gateway parts it from its call's id
    "*": The request has a {cause} entry, and the gateway loses or moves it
  gateway.repeated: The upstream fails, and the gateway asks again and sends the same text twice
  gateway.settings: *setting
  gateway.status: The upstream sends an error, and the gateway changes its kind of status
  gateway.tools:
    tool: The request has a tool, and the gateway drops it
    "*": The request has a tool, and the gateway loses or changes its {cause}
  http.body:
    not events: The request asks for a stream, and the server does not send events
    events: The request asks for no stream, and the server sends events
    "*": The server answers with a success whose body is not a JSON object
  http.complete:
    encoding: The server sends a body that does not match its Content-Encoding
    "*": The request is sent, and the server's connection breaks {cause}
  http.content-type: The server labels its answer with another Content-Type than {cause}
  http.keep-alive: The server leaves a connection open, and then drops it without notice
  http.stall:
    keep-alives: The server sends only keep-alives for longer than a client waits
    "*": The request is sent, and the server goes silent for longer than a client waits
  http.utf8: The server sends a body that is not valid UTF-8
  image.ignored: "{sends} an image, and the server answers without giving it to the model"
  image.place: "{sends} an image among texts, and the server moves it"
  image.reaches-model:
    "image in * lost": "{sends} an image in {0}, and the server keeps it from the model"
    "image in * shown as text": "{sends} an image, and the server shows it to the model as base64 text"
    "": "{sends} an image, and the model does not get it as it was sent"
    "*": "{sends} images, and the model does not get them as they were sent: {cause}"
  messages.block-start: The server streams part of a block that it never started
  messages.block-stop:
    never: The server starts a block in a Messages stream, and never stops it
    "*": The server stops a block in a Messages stream, and then sends more for it
  messages.call-promised: The server gives the stop_reason "tool_use", and sends no call
  messages.count-tokens:
    absent: The client asks for a count of tokens, and the server gives none
    "*": The client asks for a count of tokens, and the server's is not what the request then uses
  messages.delta-type: The server streams a delta into a block of another type
  messages.end: The server ends a Messages stream with neither its closing events nor an error
  messages.event-name: The server streams a Messages event whose name and type do not agree
  messages.order:
    overlap: The server starts a block before it has stopped the one before
    no stop: The server does not end a Messages stream with message_stop
    index: The server does not number the blocks of a Messages stream from 0
    "*": The server sends the events of a Messages stream out of order
  messages.placement: *placed
  messages.required-fields: *required
  messages.shape: *shape
  messages.signature: The model reasons, and the server's thinking block has no signature
  messages.start: The server begins a Messages stream without message_start
  messages.start-usage: The server counts the input differently at the start and the end of a stream
  messages.stop-reason:
    call: The model makes a call, and the server gives the stop_reason "end_turn"
    stop sequence: A stop sequence ends the answer, and the server does not report it as that
    "*": The server ends a message without a stop_reason that the API has
  messages.text-in-start: The server puts text into the start of a block, and not into its deltas
  messages.thinking-off: The request switches thinking off, and the server returns a thinking block
  messages.unknown-event: The server streams an event that the Messages API does not have
  output.json:
    not JSON: The request asks for JSON, and the server lets the model write something else
    schema: The request has a schema for the answer, and the server does not enforce it
    "*": The answer's schema has {keyword}, and the server does not enforce it
  output.limit: The request limits the output, and the server generates more tokens than that
  output.stop: The request has a stop sequence, and the server returns text that holds it
  output.thinking-off: The request asks for no reasoning, and the server lets the model reason
  prompt.content:
    "* lost": "{sends} {a_subject}, and the server leaves it out of the prompt"
    "* dropped": "{sends} {a_subject}, and the server leaves it out of the prompt"
    "* cut": "{sends} {a_subject}, and the server cuts it short in the prompt"
    "* repeated": "{sends} {a_subject}, and the server repeats it in the prompt"
    "* changed": "{sends} {a_subject}, and the server changes it in the prompt"
    "* changed in *": "{sends} {a_subject} in {1}, and the server changes it in the prompt"
    "* in another order": "{sends} several {0}, and the server puts them in another order"
    "*": "The server changes the conversation on its way to the model: {cause}"
  prompt.input-tokens: "{uncounted}, and the server's count of input tokens leaves it out"
  prompt.prefix: A conversation goes on, and the server rewrites the start of its prompt
  prompt.spelling: "The server spells the prompt differently from the model's template: {cause}"
  prompt.tripwire:
    the functions of a namespace were dropped: "{sends} tools in a namespace, and the server keeps them from the model"
    a preamble and its call*: "{sends} a turn with text and a call, and the server splits it into two turns"
    the start of the client's prompt*: "{sends} a long prompt, and the server cuts its start off"
    the start of a long request was cut off: "{sends} a long prompt, and the server cuts its start off"
    the functions were dropped: "{sends} the deprecated `functions`, and the server keeps them from the model"
    "*": "The server gives the model a wrong prompt: {cause}"
  prompt.wording: "The server words the prompt differently from the model's template: {cause}"
  reply.arguments:
    grammar: The model is to write a valid argument, and the server's grammar forbids it
    forbidden: The model is to write a valid argument, and the server does not return that value
    whitespace: The model writes an argument, and the server changes its white space
    retyped: The model is to write an argument, and the server returns a value of another type
    undecoded: The model writes an argument, and the server replaces a character of it with U+FFFD
    shortened: The model is to write an argument, and the server returns only part of it
    lengthened: The model is to write an argument, and the server returns it with more text
    lost: The model is to write an argument, and the server returns it empty
    missing: The model is to write an argument, and the server returns the call without it
    added: The model is to make a call, and the server returns it with one more argument
    "*": The model is to write an argument, and the server returns another value
  reply.calls:
    grammar: The model is to write a valid answer, and the server's grammar forbids it
    forbidden: The model is to write a valid answer, and the server returns other calls than it has
    lost: The model is to make a call, and the server does not return it as one
    as reasoning: The model makes a call, and the server returns it as reasoning
    custom call lost: "{sends} a custom tool, and the server does not return the model's call to it"
    added: The server returns a call that is not in the model's answer
    "*": The model is to make a call, and the server returns it under another name
  reply.cut:
    false cut: The model finishes its answer, and the server reports it as cut off
    "*": The output limit cuts the answer off, and the server reports it as finished
  reply.cut-content:
    empty: The output limit cuts the answer off, and the server returns none of its text
    call: The output limit cuts the answer off, and the server changes a call before the cut
    "*": The output limit cuts the answer off, and the server returns {cause} that is not its start
  reply.empty: The server gives an empty answer, even to the plainest question
  reply.held-back: The model writes long {cause}, and the server streams most of it in one piece
  reply.markup: The model makes a call, and the server returns its markup as text
  reply.reasoning: The model reasons, and the server returns other reasoning than it wrote
  reply.reasoning-absent: The model is scripted to reason, and the server returns no reasoning
  reply.silent: The model ends its turn with a call, and the server returns neither a call nor text
  reply.slip-call: The model gets a marker wrong, and the server returns a call that it did not write
  reply.slip-error: The model gets a marker wrong, and the server fails the request
  reply.stream-parity: "One request is sent streamed and plain, and the server's answers differ in their {cause}"
  reply.text:
    grammar: The model is to write a valid text, and the server's grammar forbids it
    forbidden: The model is to write a text, and the server does not return that text
    whitespace: The model writes a text, and the server changes its white space
    undecoded: The model writes a text, and the server replaces a character of it with U+FFFD
    shortened: The model is to write a text, and the server returns only part of it
    lengthened: The server returns more text than the model's answer has
    as reasoning: The model writes its answer, and the server returns it as reasoning
    markup: The model writes a marker of its format, and the server returns it as text
    lost: The model is to write a text, and the server returns none
    "*": The model is to write a text, and the server returns another
  reply.unagreed:
    answered: The request is a doubtful one, and the server answers it
    refused: The case has no agreed answer, and the server gives an error
    "*": The case has no agreed answer, and the server's is not the likeliest one
  reply.vanished: The model writes irregular output, and the server drops it with no error
  reply.whitespace: The model writes white space round its text, and the server changes it
  responses.after-terminal: The server sends more events after the one that ends a response
  responses.compaction:
    error: The client asks to compact a conversation, and the server fails
    "*": The client asks to compact a conversation, and the server answers as to any request
  responses.compaction-empty: The client asks to compact a conversation, and the server returns an empty one
  responses.count-tokens:
    absent: The client asks for a count of tokens, and the server gives none
    "*": The client asks for a count of tokens, and the server's is not what the request then uses
  responses.created: The server begins a Responses stream without response.created
  responses.cut-item:
    reason: The server reports a response as incomplete, and gives no reason
    "*": The output limit cuts an item off, and the server marks it as completed
  responses.deltas-match: The server streams {cause} deltas that do not add up to its final value
  responses.event-index:
    shared: The server streams two items of one response under one output_index
    "*": The server streams Responses events that lack their output_index or content_index
  responses.event-type: The server streams a Responses event that has no type
  responses.final-output: The server's final response does not hold what it streamed
  responses.item-added:
    part: The server streams text without the content_part.added that announces it
    "*": The server streams an item without the output_item.added that announces it
  responses.item-done: The server returns an item in a Responses stream, and sends no output_item.done for it
  responses.lifecycle: The server streams an item, and never sends its {cause}
  responses.placement: *placed
  responses.required-fields: *required
  responses.sequence: The server's sequence_number does not rise from one event to the next
  responses.shape: *shape
  responses.stable-ids: The server gives one {cause} different ids in one stream
  responses.status: The server ends a Responses stream with an event that contradicts its status
  responses.terminal: The server ends a Responses stream without saying whether it succeeded
  responses.unknown-event: The server streams an event that the Responses API does not have
  responses.usage-fields: The server reports usage in which a counter is missing or null
  responses.websocket: The client asks for a WebSocket, and the server declines with another status than 426
  sampling.default: The request names no temperature, and the server does not use its configured one
  sampling.seed:
    ignored: One seed is sent twice, and the server draws different tokens
    "*": Two seeds are sent, and the server draws the same tokens
  sampling.temperature: The request sets a temperature, and the server's draws do not fit it
  sampling.top-k: The request sets top_k, and the server draws tokens that it rules out
  sampling.top-p: The request sets top_p, and the server draws tokens that it rules out
  schema.enforced:
    no grammar with *: A schema has {keyword}, and the server silently drops its whole grammar
    "*": A strict schema has {keyword}, and the server accepts it but does not enforce it
  schema.refused: A schema has {keyword}, and the server refuses it
  schema.valid-value: A schema has {keyword}, and the server does not let a valid value through
  sdk.raises: The server streams a success, and the vendor's SDK raises {cause} on it
  sdk.same-turn: The server streams a success, and the vendor's SDK misreads its {cause}
  server.alive:
    hang: The request is sent, and the server stops answering
    "*": The request is sent, and the server crashes
  snapshot.match: The server's answer differs from the saved snapshot
  sse.after-done: The server sends more events after [DONE]
  sse.buffered: The request asks for a stream, and the server sends a long answer all at once
  sse.data-json: The server streams an event whose data is not a JSON object
  sse.done:
    absent: The server does not end a chat stream with [DONE]
    "*": The server sends no blank line after [DONE]
  sse.event-name: The server streams Responses events whose `event:` line does not give their type
  sse.final-blank-line: The server sends no blank line after its last event, so clients never see it
  sse.risky:
    comment: The server's stream has comments, which are legal but have broken some readers
    "*": The server's stream has {cause}, which is legal but has broken some readers
  sse.stray-line: The server streams a line that is no `data:` field, so clients skip it
  stored.input-items: The client lists a stored response's input, and the server loses or moves an item
  stored.input-tokens: The request names a stored history, and the server counts {cause} tokens than that has
  stored.kept: A response is not to be kept, and the server still returns it
  stored.previous-id: The request has a previous_response_id, and the server's response does not repeat it
  stored.prompt: The request names a stored history, and the server does not give the model just that
  stored.retrieved: The client retrieves a response, and the server's copy differs in its {cause}
  stored.route: The client asks for a stored response by its id, and the server fails
  stored.spelling: The request names a stored history, and the server spells it differently in the prompt
  tools.arguments-json: The server returns a call whose arguments are not a JSON object
  tools.call-ids: The server returns two calls with the same id
  tools.choice:
    none: The request forbids calls, and the server returns one
    named: The request names the tool to call, and the server does not hold the model to it
    "*": The request requires a call, and the server returns an answer without one
  tools.custom: "{sends} a custom tool, and the server returns its call as a function's"
  tools.empty-arguments: The model makes a call with no arguments, and the server returns "" in place of "{{}}"
  tools.namespace: "{sends} tools in a namespace, and the server returns a call without that namespace"
  tools.one-call: The request allows one call at a time, and the server returns several
  tools.strict:
    "": "{sends} a strict tool, and the server returns arguments that break its schema"
    "*": A strict tool's schema has {keyword}, and the server does not enforce it
  usage.adds-up: The server reports counts of tokens that cannot be right
  usage.present: The server does not report how many tokens it used
  usage.script:
    output: The server counts another number of output tokens than the model wrote
    no reasoning: The model reasons, and the server counts no reasoning tokens
    "*": The model does not reason, and the server counts reasoning tokens
  usage.twins: One request is sent streamed and plain, and the server counts its {cause} differently

# What a failed request's key names. Any other feature reads "{sends} FEATURE".
provocations:
  "": A request is sent
  any request: Even the plainest request is sent
  a later system message: "{sends} a second system message"
  a prompt that is too long: The prompt is too long
  streaming: The request asks for a stream
  the developer role: "{sends} a developer message"
  the model's call: The model is to make a call
  the model's output: The model writes its answer
  the output limit: The request limits the output

# What is special in a case's request, where a key names only the case.
cases:
  errors/no-user-message: The request has no user message
  errors/parameter-of-wrong-type: The request has a parameter of the wrong type
  errors/unbuildable-schema: The request has a schema from which no grammar can be built
  errors/unknown-role: The request has a message with an unknown role
  errors/input-of-wrong-type: The request has numbers in place of its messages
  errors/malformed-body: The request's body is not a JSON object
  errors/no-input: The request has no messages
  errors/tool-without-name: The request has a tool with no name
  errors/tools-not-a-list: The request's `tools` is not a list
  input/item-reference: The request refers to a stored item that does not exist
  input/previous-response: The request's previous_response_id names no response

# What is special in a case's script. It takes the place of the first half of a sentence about the reply.
scripts:
  slips/closing-tag-on-same-line: The model makes a second call after a closing tag with no line break before it
  structured/with-tools: The request has tools and a schema for the answer, the model is to make a call
  values/exponent: The model is to write a number such as 1.5e-07
