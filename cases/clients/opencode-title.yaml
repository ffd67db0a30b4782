purpose: The request with which opencode 1.19.5 names a conversation, before the first real one.
client: opencode
api: chat
headers:
  accept: '*/*'
  user-agent: opencode/1.19.5 ai-sdk/provider-utils/4.0.23 runtime/bun/1.4.4
  x-opencode-session-id: ses_0123456789abcdefghijklmnop
  x-session-affinity: ses_0123456789abcdefghijklmnop
  x-session-id: ses_0123456789abcdefghijklmnop
fields:
  max_tokens: 32000
  stream_options: {include_usage: true}
opening:
  - role: system
    parts:
      - text: You name conversations. Reply with one short title and nothing else.
        pad_to: 2204
  - role: user
    parts:
      - {text: 'Here is the conversation to be named:'}
