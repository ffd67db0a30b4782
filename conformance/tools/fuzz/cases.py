"""The cases of a seed."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.catalog.forms import forms_of
from conformance.catalog.load import build_cases
from conformance.core.jsonvalues import Json
from conformance.core.records.request_forms import RequestForms
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.tools.fuzz import output, requests
from conformance.tools.fuzz.draw import Draw
from conformance.tools.fuzz.values import markers_of

# Each family has a function that draws its cases, and its share of all cases.
_FAMILIES: dict[str, tuple[Callable[[Draw, RequestForms], Json], int]] = {
    "tool-schemas": (output.tool_schema, 20),
    "answer-schemas": (output.answer_schema, 9),
    "enforcement": (output.enforcement, 12),
    "values": (output.value, 18),
    "prose": (output.prose, 7),
    "endings": (output.ending, 4),
    "irregular": (output.irregular, 10),
}
# These deal their forms from a deck.
_DEALT_FAMILIES = {"fields": (requests.fields, 10), "histories": (requests.history, 10)}
# Conversations are chosen from a stream of their own, so that a seed keeps its other cases.
_CONVERSATION_SHARE = 0.06


@dataclass(frozen=True)
class Draft:
    """A case as its file would hold it. Each runs on one API, streamed or not, so it has one variant."""

    name: str
    data: Json

    def case(self) -> Case:
        (case,) = build_cases(self.name, self.data)
        return case


def generate(
    seed: int, count: int, apis: Sequence[str] = (), dialects: Sequence[Dialect] = ()
) -> Iterator[Draft]:
    """Draws cases, by default on every API and with the markers of every built-in dialect in their values."""
    names = sorted(set(apis) or (name for name, api in APIS.items() if api.request_forms))
    markers = markers_of(dialects or [load_dialect(name) for name in DIALECTS])
    decks = {api: requests.Deck(forms_of(api), f"{seed}/{api}") for api in names}
    shares = {name: share for name, (_, share) in (*_FAMILIES.items(), *_DEALT_FAMILIES.items())}
    for number in range(1, count + 1):
        draw = Draw(seed, number, markers)
        family = draw.choices(list(shares), list(shares.values()))[0]
        api, stream = str(draw.choice(names)), draw.chance(0.7)
        if random.Random(f"{seed}/{number}/conversations").random() < _CONVERSATION_SHARE:
            family, drawn = "conversations", requests.conversation(draw)
        elif family in _DEALT_FAMILIES:
            drawn = _DEALT_FAMILIES[family][0](draw, decks[api])
        else:
            drawn = _FAMILIES[family][0](draw, forms_of(api))
        data = {"purpose": drawn["purpose"], "apis": [api], "stream": [stream]} | drawn
        # The data goes through JSON, so that no two cases share a part.
        text = json.dumps(data).replace(f'{{"{requests.RAW}": ', f'{{"{api}": ')
        yield Draft(f"{family}/{seed}-{number:04}", json.loads(text))
