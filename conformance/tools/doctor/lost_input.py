"""Finds the kinds of input that a server drops in silence, on any model.

Two requests differ only in that the second holds more of one kind. If the server counts as many input tokens for
both, though it counts more for a longer question, that kind never reaches the model.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from conformance.apis.common.api import Api
from conformance.apis.common.features import QUESTION
from conformance.apis.common.request import ResultPart, has_image
from conformance.core.clients.claims import claim_on
from conformance.core.jsonvalues import Json, Location, as_dict, as_list, as_text, compact, edited
from conformance.core.records.results import Finding
from conformance.core.records.terms import Level
from conformance.rules.prompt import uncounted_key
from conformance.tools.doctor.edits import Edited, free_texts, stand_in
from conformance.tools.doctor.probes import PLAIN_TOOL, probe_of
from conformance.tools.doctor.replay import SHORT_LIMIT, Replayer, ReplayFailure
from conformance.tools.doctor.rewrites import INSTRUCTION_ROLES, instruction_fields, is_an_image

RULE = "prompt.input-tokens"
OVERFLOW = "the start of the conversation"
# No server's default context is too small for fewer characters.
_LONG_REQUEST = 6000
_MORE = " Here are some more words, which are only here so that the server has more tokens to count."
_TEXT_FIELDS = ("content", "text", "output")


@dataclass(frozen=True)
class Pair:
    kind: str
    location: Location
    """The first place where the request has this kind."""
    less: Json
    more: Json


@dataclass(frozen=True)
class CountVerdict:
    pair: Pair
    lost: ReplayFailure | None = None
    unknown: str = ""
    """The reason why the counts show nothing."""


def verdict_on(pair: Pair, api: Api, replayer: Replayer) -> CountVerdict:
    def count(body: Json, again: bool = False) -> int | None:
        answer = replayer.seen(body, api, again)
        return answer.input_tokens if answer.served else None

    short, long = (probe_of(api, pair.less, SHORT_LIMIT, text) for text in (QUESTION, QUESTION + _MORE))
    if count(short) == count(long) or not count(long):
        return CountVerdict(pair, unknown="the server's count of input tokens does not follow its input")
    less, more = count(pair.less), count(pair.more)
    if not (less and more):
        return CountVerdict(pair, unknown="the server refuses the request that would show it")
    # A server that counts only uncached tokens can give equal counts by chance, but not twice.
    if less != more or count(pair.more, again=True) != less:
        return CountVerdict(pair)
    claim = claim_on("prompt.tripwire", api.name, pair.less.get("stream") is True)
    message = f"the server counts {less:,} input tokens for each of two requests, though one has more of {pair.kind}"
    fault = "" if pair.kind == OVERFLOW else uncounted_key(api, api.read_request(pair.more))
    finding = Finding(
        rule=RULE,
        level=Level.MUST,
        message=message,
        cause=pair.kind,
        fault=fault,
        breaks=sorted(claim.broken),
        releases=sorted(claim.breaks),
    )
    return CountVerdict(pair, ReplayFailure(finding.symptom, 200, "", finding, "", "count"))


def pairs_of(api: Api, body: Json) -> list[Pair]:
    """Gives one pair for each kind of input that the request has."""
    pairs: dict[str, Pair] = {}
    for pair in (*_of_tools(api, body), *_of_texts(Edited(api, body)), *_of_the_whole(Edited(api, body))):
        pairs.setdefault(pair.kind, pair)
    return [*pairs.values()]


def _of_tools(api: Api, body: Json) -> Iterator[Pair]:
    if api.read_request(body).tool_choice == "none":
        return
    less, seen = probe_of(api, body, SHORT_LIMIT, tool_list=[PLAIN_TOOL]), set()
    for index, tool in enumerate(as_list(body.get("tools"))):
        read = api.read_request({"tools": [tool]})
        # A deferred tool is meant to stay out of the prompt.
        shown = [
            each for each in read.tools if each.type != "hosted" and not each.fields.get("defer_loading")
        ]
        if shown and shown[0].name != PLAIN_TOOL.name and (kind := read.tool_list[0].type) not in seen:
            seen.add(kind)
            words = "the tools" if kind == "function" else f"the tools of type `{kind}`"
            before, after = [], [tool]
            if kind == "namespace":
                # A server may show the namespace itself, and drop the functions in it.
                inner = [less["tools"][0] | {"name": "close_door"}, *tool["tools"][:2]]
                before, after = ([tool | {"tools": some}] for some in (inner[:1], inner))
            sides = (less | {"tools": [*less["tools"], *some]} for some in (before, after))
            yield Pair(words, ("tools", index), *sides)


def _of_texts(request: Edited) -> Iterator[Pair]:
    api, history = request.api, (request.api.history_field,)
    fields: list[Location] = [*zip(instruction_fields(api, request.original))]
    entries = request.children(history) if history[0] in request.original else []
    roles = {at: as_text(as_dict(request.original_at(at)).get("role")) for at in entries}
    question = [at for at in entries if roles[at] == "user"][:1]
    opening = fields or [at for at in entries[:1] if roles[at] in INSTRUCTION_ROLES]
    firsts: dict[str, Location] = {"the system prompt": fields[0]} if fields else {}
    for at in entries:
        parts = request.read(request.original_at(at)).parts
        results = [part for part in parts if isinstance(part, ResultPart)]
        if roles[at] in INSTRUCTION_ROLES:
            firsts.setdefault(_name_of(roles[at], at in opening, bool(question) and at > question[0]), at)
        if results:
            firsts.setdefault("the results of tools", at)
        if has_image(parts):
            firsts.setdefault("the images", at)
        if any(has_image(result.parts) for result in results):
            firsts.setdefault("the images in results", at)
    groups = request.groups(history) if entries else []
    for kind, at in firsts.items():
        kept = {*opening, *question, at}
        kept.update(each for group in groups if not kept.isdisjoint(group) for each in group)
        small = request.without(
            [each for each in (*entries, *request.children(())) if each not in {*kept, history}]
        )
        texts = {at: text for at, text in free_texts(small) if not _is_image_data(at, text)}
        less = small.replacing({each: stand_in(each, text) for each, text in texts.items()})
        base = probe_of(api, request.original, SHORT_LIMIT, tool_list=[PLAIN_TOOL] * ("results" in kind))
        own = [each for each in texts if each[: len(at)] == at and (each == at or each[-1] in _TEXT_FIELDS)]
        if "images" in kind:
            images = (each for each in less.descendants(at) if is_an_image(less.original_at(each)))
            twice = {
                each[:-1]: [*less.value_at(each[:-1]), less.value_at(each)]
                for each in images
                if isinstance(each[-1], int)
            }
            yield Pair(kind, at, base | less.body(), base | less.replacing(twice).body())
        elif own:
            more = less.replacing(dict.fromkeys(own, QUESTION + _MORE))
            yield Pair(kind, at, base | less.body(), base | more.body())


def _name_of(role: str, is_opening: bool, is_late: bool) -> str:
    if is_opening:
        return "the system prompt" if role == "system" else "the first developer message"
    return f"the {role} messages " + ("later in the conversation" if is_late else "after the system prompt")


def _is_image_data(at: Location, text: str) -> bool:
    return at[-1] in ("data", "url", "image_url") or text.startswith("data:")


def _of_the_whole(request: Edited) -> Iterator[Pair]:
    """A server with too small a context may cut the prompt, or leave out its oldest messages."""
    api, body = request.api, request.original
    if len(compact(body)) < _LONG_REQUEST:
        return
    of_the_user = (
        (at, text)
        for at, text in free_texts(request)
        if at[0] == api.history_field
        and (
            len(at) == 1
            or (at[-1] in _TEXT_FIELDS and as_dict(request.original_at(at[:2])).get("role") == "user")
        )
    )
    for at, text in itertools.islice(of_the_user, 1):
        counting = probe_of(api, body, SHORT_LIMIT).get("stream_options")
        less = api.capped(body | ({"stream_options": counting} if counting else {}), SHORT_LIMIT)
        yield Pair(OVERFLOW, at[:2], less, edited(less, {at: text + _MORE}))
