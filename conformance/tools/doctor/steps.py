"""Finds what the user can do about each fault, by trying it on the whole request."""

import functools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.core.clients.profiles import profile_of
from conformance.core.jsonvalues import Json, Location, as_dict, as_text
from conformance.tools.doctor.causes import tools_in, without_tools
from conformance.tools.doctor.checks import Checks
from conformance.tools.doctor.edits import Edited
from conformance.tools.doctor.faults import DiagnosedFault, Diagnosis, Step
from conformance.tools.doctor.replay import SHORT_LIMIT, Replayer
from conformance.tools.doctor.rewrites import NOT_STREAMED
from conformance.tools.doctor.template import patched_for
from conformance.tools.doctor.translate import translated

# For more tools than this, it does not try which of them could stay.
MAX_PUT_BACK = 12
_MCP_SERVER = re.compile(r"mcp__(.+?)(__|$)")


class StepFinder:
    def __init__(
        self, replayer: Replayer, checks: Checks, diagnosis: Diagnosis, agent: str | None, template: str
    ) -> None:
        self._replayer, self._api, self._checks = replayer, replayer.api, checks
        self._diagnosis, self._agent, self._template = diagnosis, agent, template
        self._unmended: Collection[str] = ()

    def find_all(self, request: Edited, unmended: Collection[str]) -> None:
        """A step is tried with the other faults mended. Those that are `unmended` may stay."""
        self._unmended = unmended
        faults = [fault for fault in self._diagnosis.faults if fault.repeats]
        switched_off: list[dict[Location, str]] = []
        for fault in faults:
            if fault.spares(self._agent):
                continue
            others = (each.mend.edits for each in faults if each.mend and each is not fault)
            rest = functools.reduce(Edited.merged, others, request)
            self._patch_the_template(fault, request.original)
            if tools := self._tools_to_switch_off(fault, rest):
                fault.steps.append(Step(_switch_off(request, tools), "settings"))
            switched_off += [tools] * bool(fault.parts)
            fault.steps += self._in_this_api(fault, rest)
            fault.steps = [replace(step, needs_others=rest != request) for step in fault.steps]
            fault.steps += self._other_api(fault, request.original)
            fault.sought_steps = True
        if switched_off and all(switched_off):
            names = dict(sorted(each for tools in switched_off for each in tools.items()))
            if self._succeeds(without_tools(request, names).body()):
                self._diagnosis.succeeds_without_tools = [*names.values()]

    def _succeeds(self, body: Json, fault: DiagnosedFault | None = None, api: Api | None = None) -> bool:
        api = api or self._api
        may_stay = {*self._unmended} - {each.key for each in (fault.failures if fault else ())}
        return (
            (not fault or self._checks.is_rid_of(fault.failure, body, api))
            and self._replayer.seen(body, api).served
            and not next(self._checks.failures(body, api, may_stay), None)
        )

    def _in_this_api(self, fault: DiagnosedFault, rest: Edited) -> Iterator[Step]:
        if fault.mend and self._succeeds(rest.merged(fault.mend.edits).body(), fault):
            yield Step(fault.mend.words, "request")
        must_stream = self._agent and profile_of(self._agent).always_streams
        may_be_the_stream = rest.original.get("stream") and not (
            fault.mend or fault.failure.probe or must_stream
        )
        if may_be_the_stream and self._succeeds(rest.rewritten(NOT_STREAMED).body(), fault):
            yield Step(NOT_STREAMED.words, "settings")
        later = self._later_turns(fault, rest) if self._agent else []
        if later and self._succeeds(rest.without(later).body(), fault):
            yield Step("start a new conversation; that works until it has such a part again", "settings")

    def _later_turns(self, fault: DiagnosedFault, request: Edited) -> list[Location]:
        """Gives the history from the model's first turn on, if the cause lies there."""
        history = (self._api.history_field,)
        entries = request.children(history) if history[0] in request.original else []
        roles = [{each.role for each in request.read(request.original_at(at)).messages} for at in entries]
        later = entries[
            next((index for index, each in enumerate(roles) if "assistant" in each), len(entries)) :
        ]
        return later if not fault.pair and any(part.location[:2] in later for part in fault.parts) else []

    def _other_api(self, fault: DiagnosedFault, body: Json) -> Iterator[Step]:
        """Gives the first that works. Chat comes first, and most clients have it."""
        spoken = profile_of(self._agent).apis if self._agent else APIS
        for api in (each for each in APIS.values() if each is not self._api and each.name in spoken):
            if (other := translated(body, self._api, api)) and self._succeeds(other, fault, api):
                yield Step(
                    f"use the {api.title or api.name} API (POST {api.path}) in place of {self._api.path}",
                    "settings",
                )
                return

    def _tools_to_switch_off(self, fault: DiagnosedFault, rest: Edited) -> dict[Location, str]:
        """A tool that the model never gets is as good as switched off already."""
        if fault.pair or not (fault.mend and any(part.tool for part in fault.parts)):
            return {}
        tools = _changed_tools(rest.unedited(), fault.mend.edits)
        for at in [*tools] if 1 < len(tools) <= MAX_PUT_BACK else ():
            others = {each: name for each, name in tools.items() if each != at}
            body = without_tools(rest, others).body()
            short = self._api.capped(body, SHORT_LIMIT) if fault.failure.is_refusal else body
            if others and self._checks.is_rid_of(fault.failure, short, self._api):
                tools = others
        return tools if tools and self._succeeds(without_tools(rest, tools).body(), fault) else {}

    def _patch_the_template(self, fault: DiagnosedFault, body: Json) -> None:
        is_about_the_history = any(part.location[0] == self._api.history_field for part in fault.parts)
        if fault.failure.is_refusal and is_about_the_history:
            self._template = self._template or self._replayer.chat_template(as_text(body.get("model")))
            fault.template = (
                patched_for(self._template, self._api, body, fault.failure.server_says)
                if self._template
                else None
            )


def _changed_tools(request: Edited, edits: Edited) -> dict[Location, str]:
    kept = {(tool.namespace, tool.name): tool.fields for tool in request.api.read_request(edits.body()).tools}
    return {
        at: tool.name
        for at, tool in tools_in(request)
        if kept.get((tool.namespace, tool.name)) != tool.fields
    }


def _switch_off(request: Edited, tools: dict[Location, str]) -> str:
    outer = (as_dict(request.original_at(at[:2])).get("name") or name for at, name in tools.items())
    servers = [found and found[1] for found in map(_MCP_SERVER.match, map(str, outer))]
    names, is_one = _listed([*tools.values()]), len(tools) == 1
    step = f"switch off the tool{'' if is_one else 's'} {names}"
    return f"{step}, of the MCP server {_listed([*filter(None, servers)])}" if all(servers) else step


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))
