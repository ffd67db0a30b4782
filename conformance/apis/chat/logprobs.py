"""Reads from a completion's logprobs where a server kept the model from its likeliest token."""

import math
from collections.abc import Iterator
from typing import Any

from conformance.apis.common.api import Logprobs
from conformance.core.jsonvalues import Json, as_dict, as_list, as_text
from conformance.core.records.expectation import Departure

# The scripted model is all but certain of each token, so no sampler passes over one unless it is forbidden.
_CERTAIN = math.log(0.99)
_TOKENS_BEFORE = 8


def _asked_for(body: Json) -> Json:
    plain = {name: value for name, value in body.items() if name != "stream_options"}
    return plain | {"stream": False, "logprobs": True, "top_logprobs": 1}


def _departures(completion: Json) -> Iterator[Departure]:
    choice = as_dict(next(iter(as_list(completion.get("choices"))), None))
    tokens = [*map(as_dict, as_list(as_dict(choice.get("logprobs")).get("content")))]
    for index, token in enumerate(tokens):
        likeliest = as_dict(next(iter(as_list(token.get("top_logprobs"))), None))
        chance = likeliest.get("logprob")
        if isinstance(chance, int | float) and chance > _CERTAIN and _which(likeliest) != _which(token):
            before = tokens[max(index - _TOKENS_BEFORE, 0) : index]
            yield Departure(
                after="".join(as_text(each.get("token")) for each in before),
                wanted=as_text(likeliest.get("token")),
                taken=as_text(token.get("token")),
            )


def _which(token: Json) -> Any:
    """A token that is part of a character has no text of its own."""
    return token.get("id", token.get("token"))


LOGPROBS = Logprobs(_asked_for, _departures)
