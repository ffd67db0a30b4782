"""Which chunk of a stream may hold which field. The places are those of OpenAI's recorded streams.

`created` is not held to one value: a server that reads its clock for each chunk would be named only by chance.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from conformance.apis.chat.rules import ChatStream
from conformance.apis.common.placement import changed, misplaced, placement_rule
from conformance.apis.common.rule import Problem
from conformance.apis.common.turn import Payload, read_error
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_int, as_text, show

_OUTPUT = ("content", "reasoning_content", "reasoning", "refusal", "tool_calls")


@placement_rule("chat.placement", source="OpenAI's recorded streams, cline/cline#10148")
def fields_are_in_their_chunk(stream: ChatStream) -> Iterator[Problem]:
    """`usage` comes once, at the end. `role`, and a call's `id` and `name`, come once, at the start. `finish_reason`
    comes once, and `model` does not change. Only `include_usage` brings a chunk with no choice.

    Clients add up or join what chunks repeat.
    """
    chunks = [each for each in stream.response.payloads if not read_error(each)]
    yield from _misplaced_usage(stream, chunks)
    yield from changed("model", ((each.data.get("model"), each) for each in chunks))
    choices: dict[int | None, _Choice] = {}
    for chunk in chunks:
        for choice in as_dicts(chunk.data.get("choices")):
            if (index := as_int(choice.get("index"))) not in choices:
                choices[index] = _Choice()
            yield from choices[index].read(choice, chunk)


def _misplaced_usage(stream: ChatStream, chunks: list[Payload]) -> Iterator[Problem]:
    request = stream.response.request
    # With this option of vLLM's, a client asks for the running count.
    if not as_dict(request.body.get("stream_options")).get("continuous_usage_stats"):
        first = None
        for chunk in chunks:
            has_usage = bool(as_dict(chunk.data.get("usage")))
            if first and (has_usage or any(map(_says_more, as_dicts(chunk.data.get("choices"))))):
                yield misplaced("usage comes before the last chunk", first)
                break
            first = first or (chunk if has_usage else None)
    if request.body and not request.usage:
        for chunk in chunks:
            if chunk.data.get("choices") == [] and "moderation" not in chunk.data:
                yield misplaced("a chunk has no choice, and include_usage was not asked for", chunk)


def _has_output(choice: Json) -> bool:
    return any(map(as_dict(choice.get("delta")).get, _OUTPUT))


def _says_more(choice: Json) -> bool:
    return _has_output(choice) or bool(choice.get("finish_reason"))


@dataclass
class _Choice:
    """What the chunks so far have given for one choice."""

    has_role: bool = False
    has_output: bool = False
    has_finished: bool = False
    of_calls: set[tuple[int | None, str, str]] = field(default_factory=set)
    """The index of a call, with the name and the value of a field."""

    def read(self, choice: Json, chunk: Payload) -> Iterator[Problem]:
        delta = as_dict(choice.get("delta"))
        if role := as_text(delta.get("role")):
            if self.has_role or self.has_output:
                yield misplaced(
                    f"delta.role comes {'again in a later chunk' if self.has_role else 'after output'}", chunk
                )
            if role in ("developer", "system", "user", "tool"):
                yield misplaced(f"role is {show(role)}, not assistant", chunk)
            self.has_role = True
        self.has_output = self.has_output or _has_output(choice)
        if as_text(choice.get("finish_reason")):
            if self.has_finished:
                yield misplaced("finish_reason comes again", chunk)
            self.has_finished = True
        for call in as_dicts(delta.get("tool_calls")):
            for name, value in (("id", call.get("id")), ("name", as_dict(call.get("function")).get("name"))):
                if text := as_text(value):
                    if (key := (as_int(call.get("index")), name, text)) in self.of_calls:
                        yield misplaced(f"a call's {name} comes again after its first delta", chunk)
                    self.of_calls.add(key)
