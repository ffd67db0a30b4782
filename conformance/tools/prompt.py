"""Shows what a server makes of a user's own request: the scripted model reads the prompt back."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.apis import decode_exchange
from conformance.apis.common.api import Api
from conformance.core.cache import Progress
from conformance.core.errors import EndpointError, InputError
from conformance.core.jsonvalues import Json, compact, places
from conformance.core.mirror_reply import MirroredPrompt
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.core.records.results import Finding, Target
from conformance.core.records.terms import Mode
from conformance.engine.mirror import mirror
from conformance.engine.plan import Plan
from conformance.engine.target import RunContext, open_target
from conformance.rules.errors import FAILED_REQUEST_RULES
from conformance.rules.judge.verdict import judge
from conformance.rules.prompt import read_prompt
from conformance.rules.prompt_diff import prompt_diff
from conformance.scripted.gguf_file import write_gguf
from conformance.scripted.mirror_request import with_mirror_cue
from conformance.scripted.program import compile_program
from conformance.wire.client import Connection, run_blocking

MAX_REQUEST = 500_000
"""The limit is in characters."""


@dataclass(frozen=True)
class ShownPrompt:
    target: Target
    findings: list[Finding]
    prompt: MirroredPrompt | None
    diff: str
    reason: str
    """It says why there is no prompt."""


def show_prompt(plan: Plan, api: Api, body: Json, headers: dict[str, str], progress: Progress) -> ShownPrompt:
    if (size := len(compact(body))) > MAX_REQUEST:
        raise InputError(
            f"the request has {size:,} characters, and prompts are compared up to {MAX_REQUEST:,}"
        )
    with _with_a_model_for(body, plan) as own, open_target(own, [], progress) as context:
        step = _mirrored(context, api, body, headers)
    recording = CaseRecording(
        id="prompt", api=api.name, mode=Mode.SCRIPTED, sent_by=[], attempts=[Attempt(steps=[step])]
    )
    result, expected = judge(recording), step.expected.prompt
    assert expected
    # The form of the answer is for a run to judge.
    findings = [
        each
        for each in result.findings
        if each.rule.startswith("prompt.") or each.rule in FAILED_REQUEST_RULES
    ]
    prompt = read_prompt(decode_exchange(step.exchange), expected)
    if not isinstance(prompt, MirroredPrompt):
        return ShownPrompt(context.target, findings, None, "", result.reason or prompt.value)
    return ShownPrompt(context.target, findings, prompt, prompt_diff(expected, prompt.text), "")


@contextlib.contextmanager
def _with_a_model_for(body: Json, plan: Plan) -> Iterator[Plan]:
    """A model that knows the request's text reads it in far fewer tokens. It holds that text, so it is not cached."""
    runner = plan.runner
    has_its_own_way = runner and (runner.uses("hf") or runner.uses("upstream"))
    if not runner or has_its_own_way or (runner.is_reference and plan.model_dialect.origin != "built-in"):
        yield plan
        return
    texts = {value for _, value in places(with_mirror_cue(body)) if isinstance(value, str)}
    with tempfile.TemporaryDirectory(prefix="conformance-") as folder:
        write_gguf(
            compile_program([], plan.model_dialect, texts=texts), model := Path(folder, "scripted.gguf")
        )
        yield replace(plan, gguf=model)


def _mirrored(context: RunContext, api: Api, body: Json, headers: dict[str, str]) -> RecordedStep:
    url, dialect = context.target.url, context.dialect
    if dialect is None:
        raise EndpointError(
            "only the scripted model can read its prompt back, and the server has another. Write it with "
            "`conformance model --template YOUR_MODEL -o scripted.gguf` and load that, or give --runner"
        )
    if not dialect.template_source:
        raise InputError(
            f"the model's template is not on this machine; give --template {dialect.template.name}"
        )
    if api.name not in context.probe.apis:
        raise EndpointError(f"{url} has no {api.path}, which the request is for")
    request = Request(
        api=api.name,
        url=url + api.path,
        headers={**api.headers, **headers},
        body=compact(body | {"model": context.probe.model}),
    )

    async def send(each: Request) -> Exchange:
        async with Connection(context.plan.access.endpoint(url, api.name)) as connection:
            return await connection.send(each)

    return run_blocking(mirror(request, dialect, send, context.probe.limit_fields[api.name]))
