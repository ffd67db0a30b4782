"""Provokes a server that has silently dropped its grammar, on any model.

The probe asks for a greeting, and demands a call or JSON. A greeting then proves that nothing constrained the model.
A call proves the opposite only if the model greets when it is free to, so that is checked as well.
"""

from dataclasses import dataclass, replace
from typing import Literal

from conformance.apis.common.api import Api
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.core.jsonvalues import Json, as_list
from conformance.tools.doctor.probes import PLAIN_TOOL, probe_of
from conformance.tools.doctor.replay import Replayer, ReplayFailure

Constraint = Literal["tools.choice", "output.json"]
"""Each is named by the rule that sees it broken."""
_QUESTIONS = ("Say hello. Do not use a tool.", "What is 2 + 2? Answer in one word, without a tool.")
_FIRST_LIMIT = 48
# These can change the grammar that a server builds.
_CALL_FIELDS = ("tools", "parallel_tool_calls", "chat_template_kwargs")


@dataclass(frozen=True)
class GrammarVerdict:
    probe: Json
    dropped: ReplayFailure | None = None
    unknown: str = ""
    """The reason why the probe shows nothing."""

    @property
    def holds(self) -> bool:
        return not (self.dropped or self.unknown)


def constraints_of(api: Api, body: Json) -> list[Constraint]:
    asked = api.read_request(body)
    has_functions = any(tool.type == "function" for tool in asked.tools) and asked.tool_choice != "none"
    found: dict[Constraint, bool] = {
        "tools.choice": has_functions,
        "output.json": asked.json_output is not None,
    }
    return [name for name, is_there in found.items() if is_there]


class GrammarProbe:
    def __init__(self, replayer: Replayer) -> None:
        self._replayer = replayer
        self._limit = _FIRST_LIMIT
        self._settings: Json = {"temperature": 0}

    def examine(self, constraint: Constraint, api: Api, body: Json) -> GrammarVerdict:
        """A server that never forces a call has no grammar to drop. That hurts only a request that forces one."""
        verdict = self.verdict(constraint, api, body)
        if not verdict.dropped or constraint == "output.json" or api.read_request(body).forces_a_call:
            return verdict
        control = self.verdict(constraint, api, body | {"tools": []})
        if control.holds:
            return verdict
        why = control.unknown or "the server does not force a call even with one plain tool"
        return GrammarVerdict(verdict.probe, unknown=why)

    def verdict(self, constraint: Constraint, api: Api, body: Json, again: bool = False) -> GrammarVerdict:
        for question in _QUESTIONS:
            forced, free = self._probes(constraint, api, body, question)
            answer = self._replayer.seen(forced, api, again)
            if not answer.served and self._settings and _names_temperature(answer.failures):
                self._settings = {}
                return self.verdict(constraint, api, body)
            if not answer.served:
                return GrammarVerdict(forced, unknown="the server refuses the request that would show it")
            if any(each.finding.rule == "reply.markup" for each in answer.failures):
                return GrammarVerdict(forced, unknown="the server leaves the model's call in the text")
            if dropped := next((each for each in answer.failures if each.finding.rule == constraint), None):
                return GrammarVerdict(forced, replace(dropped, key=constraint, probe="grammar"))
            unforced = self._replayer.seen(free, api)
            if not unforced.served:
                return GrammarVerdict(forced, unknown="the server refuses the request that would show it")
            if unforced.has_calls or unforced.text_start.startswith(("{", "[")):
                continue
            # A grammar may let the model go on in prose, and only forbid it to end.
            is_brief = not unforced.is_cut and 2 * (unforced.output_tokens or 0) <= self._limit
            obeys = answer.has_calls or answer.text_start.startswith(("{", "["))
            if is_brief or (obeys and not unforced.is_cut):
                return GrammarVerdict(forced)
            if self._limit == OUTPUT_CAP:
                return GrammarVerdict(
                    forced, unknown=f"the model does not greet within {OUTPUT_CAP:,} tokens"
                )
            self._limit = min(4 * self._limit, OUTPUT_CAP)
            return self.verdict(constraint, api, body)
        return GrammarVerdict(forced, unknown="the model obeys even where nothing forces it")

    def _probes(self, constraint: Constraint, api: Api, body: Json, question: str) -> tuple[Json, Json]:
        """Gives the probe, and the same without the demand."""
        asked = api.read_request(body)
        if constraint == "output.json":
            free = probe_of(api, body, self._limit, question) | self._settings
            demand = probe_of(api, body, self._limit, question, json_output=asked.json_output)
            return demand | self._settings, free
        plain = probe_of(api, body, self._limit, question, tool_list=[PLAIN_TOOL], tool_choice="required")
        forced = plain | {name: body[name] for name in _CALL_FIELDS if name in body} | self._settings
        if not any(tool.type == "function" for tool in asked.tool_list):
            # A server that knows no namespace would otherwise have nothing to force.
            forced["tools"] = [*plain["tools"], *as_list(body.get("tools"))]
        if asked.named_tool:
            forced["tool_choice"] = body["tool_choice"]
        return forced, {name: value for name, value in forced.items() if name != "tool_choice"}


def _names_temperature(failures: list[ReplayFailure]) -> bool:
    """Hosted reasoning models take none."""
    return any("temperature" in failure.server_says for failure in failures)
