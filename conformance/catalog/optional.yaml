# What a server may or may not have. A run lists these features in this order.
#
# probes:   shipped cases that use the feature in the plainest way. The server lacks it on an API if the last
#           request of each of their variants there gets a 4xx.
# rules:    the rules, or the keys of faults, that show the feature at fault, besides a failed request, a wrong
#           reply and a wrong prompt.
# listed:   false keeps it out of a run's list.
# required: true if a refusal is always a fault, since agents cannot do without it.
images:
  title: images
  # The server has them on every API if the image reaches the model on any.
  probes: [images/user-message]
  rules: [image.reaches-model]
stored-responses:
  title: stored responses
  probes: [stored/conversation]
  rules: [stored.*, error.accepted]
json-schemas:
  title: JSON schemas
  probes: [structured/schema-enforced]
  rules: [output.json]
forced-calls:
  title: forced calls
  probes: [tool-choice/required, tool-choice/named]
  rules: [tools.choice]
parallel-calls:
  title: parallel calls
  probes: [parallel/by-default]
  rules: [tools.call-ids, tools.arguments-json]
  required: true
thinking-off:
  title: thinking off
  probes: [reasoning/switched-off]
  rules: [messages.thinking-off, output.thinking-off, "prompt: *thinking ignored"]
prefix-cache:
  title: prefix cache
  probes: [cache/tool-loop]
  rules: [cache.reused]
  required: true
token-counting:
  title: token counting
  probes: [anthropic/count-tokens, usage/counted-beforehand]
  rules: [messages.count-tokens, responses.count-tokens]
log-probabilities:
  title: log probabilities
  probes: [backend/logprobs]
  rules: [chat.ignored-field]
item-references: {title: item references, probes: [stored/item-references], listed: false}
retrieval: {title: retrieval of a response, probes: [stored/retrieve], listed: false}
input-items: {title: a response's input items, probes: [stored/input-items], listed: false}
deletion: {title: deletion of a response, probes: [stored/delete], listed: false}
temperature: {title: temperature, probes: [sampling/temperature], listed: false}
top-p: {title: top_p, probes: [sampling/top-p], listed: false}
top-k: {title: top_k, probes: [sampling/top-k], listed: false}
seed: {title: seeds, probes: [sampling/seed], listed: false}
reasoning-effort: {title: reasoning effort, probes: [reasoning/effort], listed: false}
template-variables: {title: chat_template_kwargs, probes: [prompt/template-variables], listed: false}
