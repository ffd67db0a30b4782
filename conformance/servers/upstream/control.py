"""Sends a turn through the gateway, with the upstream set to that turn's behaviour."""

from dataclasses import replace

import httpx

from conformance.apis import decode_exchange
from conformance.core.errors import EndpointError
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.upstream import Behaviour, UpstreamLog
from conformance.wire.client import Connection, Endpoint, root_cause, tls_context

CONTROL = "/conformance/upstream"
# The upstream pauses, trickles or stalls for this share of the stall timeout.
DELAY_SHARE = 0.1


def control(origin: str, method: str, log: UpstreamLog | None = None) -> UpstreamLog:
    content = log.model_dump_json() if log else None
    try:
        answer = httpx.request(
            method,
            origin + CONTROL,
            content=content,
            trust_env=False,
            timeout=None,
            verify=tls_context(False),
        )
    except httpx.HTTPError as error:
        raise EndpointError(f"the suite's own upstream does not answer: {root_cause(error)}") from None
    return UpstreamLog.model_validate_json(answer.content)


async def send_through(
    endpoint: Endpoint, request: Request, origin: str, behaviour: Behaviour
) -> tuple[Exchange, UpstreamLog]:
    plan = UpstreamLog(behaviour=behaviour, max_delay=endpoint.limits.stall_seconds * DELAY_SHARE)
    if plan.injects_fault:
        endpoint = replace(endpoint, limits=replace(endpoint.limits, wait_seconds=0))
    is_waiting = behaviour in ("pause", "trickle")

    def on_read(body: bytearray) -> bool:
        nonlocal is_waiting
        if (
            not is_waiting
            or decode_exchange(Exchange(request=request, status=200, body=bytes(body))).turn.is_empty
        ):
            return False
        is_waiting = False
        control(origin, "POST")
        return behaviour == "trickle"

    control(origin, "PUT", plan)
    try:
        async with Connection(endpoint) as connection:
            exchange = await connection.send(request, on_read)
    finally:
        log = control(origin, "DELETE")
    # A gateway can pass the client's key on in the body.
    text = endpoint.secrets.blank_text
    requests = [
        seen.model_copy(update={"request": seen.request.model_copy(update={"body": text(seen.request.body)})})
        for seen in log.requests
    ]
    return exchange, log.model_copy(update={"requests": requests})
