"""A third API, in one file: POST /say with `lines`, answered by `said`. Importing this registers it."""

from conformance import Level, Problem, rule
from conformance.apis import register_api
from conformance.apis.common.api import Api
from conformance.apis.common.constraints import RequestConstraints
from conformance.apis.common.prompt import RawMessage
from conformance.apis.common.subjects import ApiResponse
from conformance.apis.common.turn import Finish, Turn


class ToyParser:
    def __init__(self, payloads):
        last = payloads[-1].data if payloads else {}
        self.polite = last.get("polite")
        self.turn = Turn(
            text="".join(payload.data.get("said", "") for payload in payloads),
            finish=Finish.STOP if last.get("over") else None,
        )


class ToyResponse(ApiResponse):
    parser = ToyParser


@rule("toy.polite", Level.MUST)
def is_polite(toy: ToyResponse):
    """The last event says that it is polite."""
    if not toy.parsed.polite:
        yield Problem("not polite", at=toy.response.end)


class ToyApi(Api):
    name, path, limit_fields = "toy", "/say", ("at_most",)

    def auth(self, key):
        return {"x-toy-key": key}

    def write_request(self, prompt):
        lines = [entry.value if isinstance(entry, RawMessage) else entry.parts[0] for entry in prompt.history]
        return {"model": prompt.model, "lines": lines, "stream": prompt.stream}

    def read_constraints(self, body):
        return RequestConstraints(stream=body["stream"], max_tokens=body["at_most"], body=body)

    def parse(self, payloads, streamed):
        return ToyParser(payloads)

    def recognises(self, payloads):
        return any("said" in payload.data for payload in payloads)

    def proposed_calls(self, objects):
        return ()


register_api(ToyApi())
