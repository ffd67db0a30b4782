# What to try. The first entry whose fields all match is shown; one with only a `rule` comes last.
# `rule`, `says` (the finding's message) and `case` may hold `*`.
- rule: "*"
  says: "*System message must be at the beginning*"
  try: the template allows one system message, and the server passes it several; serve a template that accepts later ones (llama-server's --chat-template-file)
- rule: prompt.*
  case: each-client/first-request*
  try: give the server a context of 32,768 tokens or more (Ollama's OLLAMA_CONTEXT_LENGTH); a prompt that does not fit should get a 400, not be cut
- rule: prompt.tripwire
  says: "*namespace*"
  try: Codex sends each MCP server as a namespace, so it has no MCP tools here; its shell still works, and opencode sends them as plain functions
- rule: reply.calls
  case: codex/*
  says: '*got [""*'
  try: set web_search = "disabled" in Codex's config.toml; the server takes that nameless tool for the one called
- rule: responses.event-index
  try: with the OpenAI SDK, call responses.create(stream=True) in place of responses.stream(); Codex does not read these fields
- rule: tools.choice
  case: "*bound*"
  try: lower the schema's maxLength or maxItems, or leave that tool out; a grammar that cannot be built is not enforced
- rule: error.refused
  case: schemas/*
  try: remove that keyword from the tool's schema, or switch off the MCP server that sends it
- rule: error.refused
  case: mcp/*
  try: switch off MCP servers one at a time, to find the one whose schema is refused
- rule: reply.markup
  try: switch on the server's tool-call parser (llama-server's --jinja; vLLM's --enable-auto-tool-choice with --tool-call-parser)
- rule: reply.calls
  says: "*and the text*"
  try: check that the server's tool-call parser is on and is the one for this format
- rule: error.late
  try: check the request before sending any header; a gateway should wait for its backend's status
- rule: error.status-5xx
  try: refuse a request that you cannot handle with a 4xx and a JSON error, which clients show and do not retry
- rule: error.silent-overflow
  try: give the server a larger context, and set the same size in the client so that it compacts in time
- rule: reply.cut
  try: raise the output limit; until this is fixed, a client cannot tell a cut answer from a whole one
- rule: http.stall
  try: if the machine is only slow, raise --stall-timeout
- rule: snapshot.match
  try: if the change is meant, run with --snapshot-update
