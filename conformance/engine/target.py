"""Finds or starts the server of a run, and learns what it can be asked."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import EndpointError, InputError, OtherScriptsError
from conformance.core.records.results import Target
from conformance.core.records.terms import Mode
from conformance.engine.handshake import Probe, probe_endpoint
from conformance.engine.launching import started
from conformance.engine.plan import Plan
from conformance.engine.snapshots import REFERENCE_SNAPSHOTS
from conformance.scripted.counts import served_template
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import Handshake
from conformance.scripted.scripts import has_script, scripts_digest
from conformance.scripted.served_format import ServedFormat, kept_template, template_digest
from conformance.servers.script import flags_of, setting_of
from conformance.servers.upstream.control import control


@dataclass(frozen=True)
class RunContext:
    """A plan, with what was learnt from its server. Another process needs no more to run cases too."""

    plan: Plan
    target: Target
    probe: Probe
    dialect: Dialect | None
    """It is None on any model but the scripted one."""
    left_out: dict[str, str]
    """The cases that the served model has no script for, by name, each with the reason."""
    generation: int
    """The number of the first server that a runner started."""
    folder: Path
    """The run's processes share it, and it is removed when the server stops."""
    upstream: str | None
    """URL of the suite's upstream server, behind a gateway."""

    def why_left_out(self, case: Case) -> str | None:
        if not (self.dialect and self.probe.scripted):
            return "only the scripted model can read its prompt back" if case.needs_mirror else None
        if case.needs_mirror and not self.dialect.template_source:
            return (
                f"the model's template is not on this machine; give --template {self.dialect.template.name}"
            )
        asks_for_the_default = any(
            turn.expect.draws and "temperature" in case.settings(index).omit
            for index, turn in enumerate(case.spec.turns)
        )
        if asks_for_the_default and self.plan.default_temperature is None:
            return "the server's default temperature is not known"
        template = served_template(self.dialect, self.probe.scripted)
        why = self.left_out.get(case.copy_of or case.name) or left_out(
            case, self.dialect, self.probe.scripted.reasoning, template
        )
        lacks_its_parser = self.plan.runner and self.dialect.name in self.plan.runner.reasoning_args
        if lacks_its_parser and not why and left_out(case, self.dialect, False, template):
            return "the server has no reasoning parser here, since the template opens no think block"
        return why

    def runnable(self, cases: Sequence[Case]) -> list[Case]:
        is_affordable = self.dialect or self.plan.costly
        return [
            case
            for case in cases
            if not self.why_left_out(case) and (is_affordable or "costly" not in case.spec.tags)
        ]

    @property
    def snapshots(self) -> Path | None:
        plan = self.plan
        is_ours = plan.runner and plan.runner.is_reference and plan.selection.is_shipped
        # A derived format has white space of its own.
        is_built_in = self.target.dialect_origin == "built-in"
        return plan.snapshots or (REFERENCE_SNAPSHOTS if is_ours and is_built_in else None)


@contextlib.contextmanager
def open_target(
    plan: Plan, catalog: Sequence[Case], progress: Progress, as_any_model: bool = False
) -> Iterator[RunContext]:
    """A runner's server lives until the block is left. `as_any_model` is for an endpoint with other scripts."""
    with started(plan, catalog, progress) as (folder, server, upstream):
        probe = probe_endpoint(
            plan.access, server.model if server else plan.model, server.url if server else None
        )
        if probe.notice:
            progress(probe.notice)
        handshake = None if as_any_model else probe.scripted
        if upstream and not (handshake and control(upstream, "GET").requests):
            raise EndpointError(
                f"the gateway's answer did not come from our upstream; point the gateway at {upstream}/v1"
            )
        mode = _checked_mode(plan, handshake)
        served = ServedFormat.unpack(handshake.format) if handshake and handshake.format else None
        dialect = _dialect_served(handshake, served, plan, catalog) if handshake else None
        runner, name = plan.runner, dialect.name if dialect else None
        target = Target(
            mode=mode,
            name=plan.target_name or (runner.name if runner else httpx.URL(probe.url).netloc.decode()),
            version=plan.target_version or (server.version if server else None),
            released=plan.target_released or (server.released if server else None),
            engine=server.engine if server else None,
            setting=setting_of(runner, plan.access.secrets) if runner else None,
            url=probe.url,
            runner=runner.name if runner else None,
            # A runner serves every file under one name, which would say nothing in the results.
            model=plan.gguf.stem if plan.gguf else "scripted" if runner else probe.model,
            dialect=name,
            dialect_origin=dialect.origin if dialect else None,
            template=served.file_name if served else None,
            is_gateway=upstream is not None,
            flags=flags_of(runner, name or "", plan.server_arg, plan.access.secrets) if runner else None,
            backend=server.backend if server else None,
            context_sizes=probe.context_sizes,
        )
        unscripted, generation = served.left_out if served else {}, server.generation if server else 0
        yield RunContext(plan, target, probe, dialect, unscripted, generation, folder, upstream)


def _checked_mode(plan: Plan, handshake: Handshake | None) -> Mode:
    if handshake is None and plan.compiles_a_model:
        raise EndpointError("the server loaded the scripted model, but did not give its handshake")
    if plan.client and not handshake:
        raise InputError("--client needs the scripted model: any other could choose its own shell commands")
    mode = Mode.SCRIPTED if handshake else Mode.ANY_MODEL
    if plan.mode not in (None, mode):
        raise EndpointError(
            f"--mode is {plan.mode}, but the server {'serves' if handshake else 'does not serve'} the scripted model"
        )
    if plan.dialect and not (handshake or plan.runner):
        flag, _, value = plan.words_of("dialect", "template")[0].partition("=")
        raise EndpointError(
            f"{flag} needs the scripted model, and the endpoint serves another; "
            f"write it with `conformance model {flag} {value} -o scripted.gguf`, or leave the option out"
        )
    return mode


def _dialect_served(
    handshake: Handshake, served: ServedFormat | None, plan: Plan, catalog: Sequence[Case]
) -> Dialect:
    def holds_the_scripts(dialect: Dialect) -> bool:
        named = plan.selection.named or catalog
        needs_none = not any(has_script(turn) for case in named for turn in case.spec.turns)
        sources = itertools.chain([catalog], plan.selection.possible_models())
        return needs_none or any(handshake.digest == scripts_digest(each, dialect) for each in sources)

    dialect, asked = served.dialect if served else load_dialect(handshake.dialect), plan.dialect
    if not holds_the_scripts(dialect):
        flags = {"derived": f"--template {dialect.template}", "file": "--dialect FILE.toml"}
        words = [flags.get(dialect.origin, f"--dialect {dialect.name}"), *plan.words_of("cases")]
        raise OtherScriptsError(
            "the endpoint's scripted model was built from other cases; rebuild it and restart the server: "
            f"conformance model {' '.join(words)} -o scripted.gguf"
        )
    if asked and not plan.runner:
        flag = plan.words_of("dialect", "template")[0].partition("=")[0]
        if asked.name != dialect.name:
            raise InputError(f"{flag} is {asked.name}, but the scripted model speaks {dialect.name}")
        if asked.origin != "built-in" and not holds_the_scripts(asked):
            raise InputError(f"{flag} is {asked.name}, but the scripted model speaks another {dialect.name}")
    if served is None:
        return dialect
    is_given = asked and template_digest(asked.template_source) == served.template_digest
    source = asked.template_source if asked and is_given else kept_template(served.template_digest)
    return dialect.model_copy(update={"template_source": source})
