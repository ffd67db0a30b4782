"""Which clients can send a case's requests. A finding breaks no other."""

from collections.abc import Iterator, Sequence

from conformance.catalog.case import Case
from conformance.catalog.library import strip_constraints
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.tools import Tool

_TOOL_TYPES = {"namespace": "namespaces", "hosted": "hosted tools", "custom": "custom tools"}


def senders(case: Case) -> list[str]:
    known = {*case.needed_by, *case.spec.sent_by}
    able = {name: each.sends for name, each in PROFILES.items() if each.can_send(case.api, case.stream)}
    if case.spec.driver:
        return [case.spec.driver.partition("@")[0]]
    if any(turn.expect.answer == "refused" for turn in case.spec.turns):
        return sorted(known)
    used = set(_features(case))
    return sorted(
        name
        for name, sends in able.items()
        if name in known or "anything valid" in sends or used <= set(sends)
    )


def _features(case: Case) -> Iterator[str]:
    for index, turn in enumerate(case.spec.turns):
        settings = case.settings(index)
        if turn.expect.answer == "served-or-refused":
            yield "a doubtful request"
        if settings.raw_fields(case.api) or settings.body is not None:
            yield "raw fields"
        if settings.tool_choice not in (None, "auto"):
            yield "a tool choice"
        if settings.parallel_tool_calls is False:
            yield "one call at a time"
        if settings.json_output is not None:
            yield "JSON mode" if settings.json_output == "object" else "a JSON answer"
        for message in turn.history:
            if message.by_api.get(case.api):
                yield "raw messages"
            if message.developer is not None:
                yield "developer messages"
        yield from _tool_features(case.tools[index])


def _tool_features(tools: Sequence[Tool]) -> Iterator[str]:
    for tool in tools:
        if tool.type != "function":
            yield _TOOL_TYPES[tool.type]
        if tool.strict:
            yield "strict tools"
        if tool.parameters and tool.parameters != strip_constraints(tool.parameters):
            yield "whole schemas"
        yield from _tool_features(tool.tools)
