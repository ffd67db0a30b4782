purpose: Each setting reaches the upstream, or the request is refused.
parameters:
  setting:
    sampling: {fields: {temperature: 0.25, top_p: 0.75}}
    limit: {max_tokens: 333}
    effort: {chat: {reasoning_effort: low}, responses: {reasoning: {effort: low}}, messages: {output_config: {effort: low}}}
    stop: {chat: {stop: [HALT]}, messages: {stop_sequences: [HALT]}}
    seed-and-penalties: {chat: {seed: 7, frequency_penalty: 0.125, presence_penalty: 0.25}, messages: {top_k: 40}}
    logprobs:
      chat: {logprobs: true, top_logprobs: 2, logit_bias: {"5": -1}}
      responses: {top_logprobs: 2, include: [message.output_text.logprobs]}
    labels:
      chat: {user: someone, metadata: {run: first}}
      responses: {user: someone, metadata: {run: first}, prompt_cache_key: session-1}
      messages: {metadata: {user_id: someone}}
apis: [chat, responses, messages]
request: ${setting}
turns:
  - user: Through the gateway, name the largest ocean.
    upstream: record
    model:
      - text: The Pacific.
    expect: {answer: served-or-refused}
