"""Finds the base URL and the model with the user's own request, so that no other is paid for."""

from collections.abc import Callable, Sequence

from conformance.apis.common.features import QUESTION
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.core.errors import EndpointError
from conformance.core.jsonvalues import Json, show
from conformance.engine.handshake import NO_SUCH_ROUTE
from conformance.tools.doctor.probes import probe_of
from conformance.tools.doctor.replay import Answer, CannotGoOn, Replayer
from conformance.tools.doctor.rewrites import OTHER_LIMIT_FIELD


def first_answer(
    replayer: Replayer, bases: Sequence[str], body: Json, may_change_model: bool, note: Callable[[str], None]
) -> tuple[Json, Answer]:
    """Leaves `replayer` at the base URL that has the API. Gives the body as the server took it."""
    for base in bases:
        replayer.base = base
        if not body.get("model"):
            if not (listed := replayer.listed_models()) and replayer.base != bases[-1]:
                continue
            body = {**body, "model": _only_one(listed or ["default"], "")}
            note(f"The file names no model, so {show(body['model'])} was used.")
        answer = _send(replayer, body)
        if _is_about_the_model(answer, str(body["model"])):
            listed = replayer.listed_models()
            if listed and body["model"] not in listed:
                lacks = f"has no model {show(body['model'])}"
                body = {**body, "model": _only_one(listed, f"the server {lacks}; ", may_change_model)}
                note(f"The server {lacks}; its only one, {show(body['model'])}, was used.")
                return body, _send(replayer, body)
            if answer.response.status == 404:
                raise EndpointError(
                    f"the server says {show(answer.response.error_text)}; choose a model with --model"
                )
        if answer.response.status not in NO_SUCH_ROUTE:
            if base != bases[0]:
                note(f"The server has this API at {base}{replayer.api.path}.")
            return body, answer
    raise EndpointError(
        f"{bases[0]}{replayer.api.path} does not exist: the URL is wrong, or the server has no {replayer.api.name} API"
    )


def with_an_accepted_limit(replayer: Replayer, body: Json, answer: Answer) -> tuple[Json, Answer]:
    """The user's request has no output limit, so a refusal of the one that was added is no fault of theirs."""
    api = replayer.api

    def blames_the_limit(refused: Answer) -> bool:
        said = "" if refused.response.served else refused.response.error_text
        # Some errors repeat the whole request.
        return QUESTION not in said and any(name in said for name in api.limit_fields)

    plain = probe_of(api, body, OUTPUT_CAP)
    if not (blames_the_limit(answer) and blames_the_limit(refusal := _send(replayer, plain))):
        return body, answer
    other = OTHER_LIMIT_FIELD.apply(api, body)
    if other == body or blames_the_limit(_send(replayer, OTHER_LIMIT_FIELD.apply(api, plain))):
        raise EndpointError(
            f"the server refuses the output limit that the doctor added ({show(refusal.response.error_text)}); "
            "the doctor sends no request without one, so put one that the server takes into the request"
        )
    return other, _send(replayer, other)


def _send(replayer: Replayer, body: Json) -> Answer:
    try:
        return replayer.send(body)
    except CannotGoOn as stop:
        hint = "; a key in the file is never sent, so name one with --api-key-env"
        raise EndpointError(f"{replayer.base}: {stop}{hint if stop.status in (401, 403) else ''}") from None


def _is_about_the_model(answer: Answer, model: str) -> bool:
    response, said = answer.response, answer.response.error_text
    return not response.ok and "model" in said.lower() and (model in said or response.status == 404)


def _only_one(listed: Sequence[str], why: str, may_choose: bool = True) -> str:
    if len(listed) > 1 or not may_choose:
        raise EndpointError(f"{why}choose a model with --model: {show(listed)}")
    return listed[0]
