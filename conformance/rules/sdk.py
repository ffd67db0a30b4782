"""What the vendor's SDK makes of the recorded bytes."""

from collections.abc import Iterator
from typing import Any

from conformance.apis.common.excuses import CORRUPT_STREAM_RULES
from conformance.apis.common.rule import CLIENTS, Problem, rule
from conformance.apis.common.subjects import SdkReplay
from conformance.apis.common.turn import Finish
from conformance.core.clients.claims import Claim
from conformance.core.clients.profiles import profile_of
from conformance.core.jsonvalues import compact, parse_object, show
from conformance.core.records.terms import Level

# Faults that our own rules name more exactly than the SDK's exception does.
_KNOWN_CAUSES = (
    *CORRUPT_STREAM_RULES,
    "http.body",
    "sse.final-blank-line",
    "sse.after-done",
    "tools.call-ids",
    "tools.arguments-json",
)


@rule("sdk.raises", Level.MUST, source=CLIENTS, explained_by=_KNOWN_CAUSES, runs_client=True)
def sdk_reads_the_stream(replay: SdkReplay) -> Iterator[Problem]:
    """The stream helpers of the vendor's SDK read a successful stream without raising."""
    if error := replay.result.raised:
        kind = type(error).__name__
        message = f"{profile_of(replay.sdk.client).label} raises {kind}: {str(error)[:200]}"
        yield Problem(message, at=replay.response.whole, cause=kind, seen=_seen(replay))


@rule("sdk.same-turn", Level.MUST, source=CLIENTS, explained_by=_KNOWN_CAUSES, runs_client=True)
def sdk_assembles_the_same_turn(replay: SdkReplay) -> Iterator[Problem]:
    """The SDK puts together the same text and calls as we do."""
    turn, seen, sdk = replay.response.turn, replay.result, profile_of(replay.sdk.client).label
    if turn.finish is not Finish.STOP or seen.raised:
        return
    ours = [[call.id, call.name, _as_read(call.arguments)] for call in turn.calls if not call.custom]
    theirs = [[call_id, name, _as_read(arguments)] for call_id, name, arguments in seen.calls]
    if seen.text != turn.text:
        message = f"{sdk} assembles the text {show(seen.text)}, not {show(turn.text)}"
        yield Problem(message, at=turn.text_span, cause="text", seen=_seen(replay))
    elif theirs != ours:
        message = f"{sdk} assembles the calls {show(theirs)}, not {show(ours)}"
        yield Problem(
            message,
            at=turn.calls[0].span if turn.calls else replay.response.whole,
            cause="calls",
            seen=_seen(replay),
        )


def _seen(replay: SdkReplay) -> Claim:
    return Claim(breaks=frozenset({replay.sdk.release}))


def _as_read(arguments: Any) -> Any:
    """Respells JSON text, since one SDK keeps only its value. Anything else is left to differ from all text."""
    values = parse_object(arguments) if isinstance(arguments, str) else None
    return arguments if values is None else compact(values)
