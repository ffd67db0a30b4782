"""A fourth API, in one file: POST /say with `lines`, answered by `said`. Importing this registers it."""

from conformance import Level, Problem, rule
from conformance.apis import register_api
from conformance.apis.common.api import Api
from conformance.apis.common.bodies import read_parts
from conformance.apis.common.request import NeutralRequest, RawPart, RequestMessage, TextPart
from conformance.apis.common.subjects import ApiResponse
from conformance.apis.common.turn import Finish, Turn
from conformance.core.jsonvalues import as_int, as_list, as_text


def write_request(request):
    lines = [
        part.text if isinstance(part, TextPart) else part.value
        for part in request.parts
        if isinstance(part, TextPart | RawPart)
    ]
    return {"model": request.model, "lines": lines, "stream": request.stream, "at_most": request.max_tokens}


def read_request(body):
    lines = as_list(body.get("lines"))
    return NeutralRequest(
        model=as_text(body.get("model")),
        messages=[RequestMessage("user", read_parts(line, lambda part: None)) for line in lines],
        stream=body.get("stream") is True,
        max_tokens=as_int(body.get("at_most")),
        body=body,
    )


class ToyParser:
    def __init__(self, payloads, streamed):
        last = payloads[-1].data if payloads else {}
        self.polite = last.get("polite")
        self.turn = Turn(
            text="".join(as_text(payload.data.get("said")) for payload in payloads),
            finish=Finish.STOP if last.get("over") else None,
        )


class ToyResponse(ApiResponse):
    parser = ToyParser


@rule("toy.polite", Level.MUST)
def is_polite(toy: ToyResponse):
    """The last event says that it is polite."""
    if not toy.parsed.polite:
        yield Problem("not polite", at=toy.response.end)


TOY = Api(
    name="toy",
    path="/say",
    auth=lambda key: {"x-toy-key": key},
    write_request=write_request,
    read_request=read_request,
    write_probe=lambda model, question, stream: {"model": model, "lines": [question], "stream": stream},
    history_field="lines",
    limit_fields=("at_most",),
    parse=ToyParser,
    recognises=lambda payloads: any("said" in payload.data for payload in payloads),
    proposed_calls=lambda objects: (),
)
register_api(TOY)
