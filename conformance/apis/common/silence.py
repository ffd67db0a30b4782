"""The check behind each API's rule that a response has to say how it ended."""

from collections.abc import Iterator

from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem
from conformance.core.records.exchange import Ending


def describe_silence(response: DecodedResponse, ending: str) -> Iterator[Problem]:
    if response.turn.finish or response.turn.failure:
        return
    broke = response.exchange.ending is Ending.BROKEN
    if response.payloads:
        how = "the connection broke" if broke else "the answer ended"
        yield Problem(f"{how} without {ending}, and with no error", at=response.end)
    elif response.streamed:
        message = f"HTTP {response.status} and then no event: neither {ending}, nor an error"
        yield Problem(message, at=response.whole, cause="no event")
