"""The sampler's settings, and the count of cached tokens."""

import json
import random

from conformance.core.draws import DRAWS, LOGITS, OPENER, START, draw_word
from conformance.core.mirror_reply import END
from tests.rules.build import CHAT, Examples, record, says, step


def drawn(at=1.0, kept=4, by=0, default=None, **asks):
    """The server samples `at` a temperature from the `kept` best tokens, with the seed `by`, whatever was asked."""
    weights = [2.718 ** (logit / at) for logit in LOGITS[:kept]]
    ranks = random.Random(by).choices(range(kept), weights, k=DRAWS)
    text = OPENER + START + "".join(draw_word(rank, turn) for turn, rank in enumerate(ranks)) + END
    wants = {"any_reply": True, "draws": True, "default_temperature": default}
    return step(says(CHAT, text, stream=False), wants, **asks)


def loop(repeated, later):
    steps = []
    for number, cached in enumerate([0, repeated, later]):
        played = step(says(CHAT, stream=False), {"any_reply": True, "cached": number == 2}, user=number // 2)
        body = json.loads(played.exchange.body)
        body["usage"] = {"prompt_tokens": 900, "completion_tokens": 2, "total_tokens": 902}
        body["usage"]["prompt_tokens_details"] = {"cached_tokens": cached}
        exchange = played.exchange.model_copy(update={"body": json.dumps(body).encode()})
        steps.append(played.model_copy(update={"exchange": exchange}))
    return record(*steps)


def seeds(*pairs, at=1.0):
    return record(*(drawn(at, by=used, temperature=1, seed=asked) for asked, used in pairs))


EXAMPLES = {
    "sampling.temperature": Examples(
        fires=[record(drawn(at, temperature=asked)) for asked, at in [(0, 0.8), (0.25, 0.8), (1, 0.01)]],
        quiet=[
            record(drawn(0.01, temperature=0)),
            record(drawn(0.25, temperature=0.25)),
            record(drawn(temperature=1, top_p=0.6)),
        ],
    ),
    "sampling.top-p": Examples(
        fires=[record(drawn(temperature=1, top_p=0.6))],
        quiet=[
            record(drawn(kept=2, temperature=1, top_p=0.6)),
            record(drawn(0.01, temperature=1, top_p=0.6)),
        ],
    ),
    "sampling.top-k": Examples(
        fires=[record(drawn(temperature=1, top_k=2))], quiet=[record(drawn(kept=2, temperature=1, top_k=2))]
    ),
    "sampling.default": Examples(
        fires=[record(drawn(default=0.25))],
        quiet=[
            record(drawn(0.25, default=0.25)),
            record(drawn()),
            record(drawn(default=0.25, temperature=1)),
        ],
    ),
    "sampling.seed": Examples(
        fires=[seeds((7, 1), (7, 2)), seeds((7, 1), (8, 1))],
        quiet=[seeds((7, 7), (7, 7), (8, 8)), seeds((7, 1), (8, 1), at=0.01)],
    ),
    "cache.reused": Examples(
        fires=[loop(899, 0), loop(899, 12)], quiet=[loop(899, 880), loop(0, 0), loop(12, 0)]
    ),
}
