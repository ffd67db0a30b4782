"""For each rule, where it fires and where it is quiet."""

from tests.rules.examples import chat, counts, errors, framing, messages, replies, requests, responses

EXAMPLES = {
    rule: examples
    for topic in (chat, counts, errors, framing, messages, replies, requests, responses)
    for rule, examples in topic.EXAMPLES.items()
}
