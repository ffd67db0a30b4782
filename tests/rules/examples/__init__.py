"""For each rule, where it fires and where it is quiet."""

from tests.rules.examples import (
    chat,
    counts,
    errors,
    framing,
    images,
    messages,
    placement,
    prompts,
    replies,
    requests,
    responses,
    sampling,
    schemas,
    slips,
    stored,
)

EXAMPLES = {
    rule: examples
    for topic in (
        chat,
        counts,
        errors,
        framing,
        images,
        messages,
        placement,
        prompts,
        replies,
        requests,
        responses,
        sampling,
        schemas,
        slips,
        stored,
    )
    for rule, examples in topic.EXAMPLES.items()
}
