"""The HTTP routes. A request is checked in full, then answered; nothing is refused after the headers."""

from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from .answer import Answer, json_response
from .api import chat_request, messages_request, responses_request
from .api.chat_reply import ChatReply
from .api.fields import Fields
from .api.messages_reply import MessagesReply, messages_error
from .api.reply import Reply, error_body
from .api.responses_reply import ResponsesReply
from .conversation import Conversation, Json
from .engine.scheduler import Scheduler
from .errors import RequestError
from .jsontext import loads
from .model import Model
from .store import Store, StoringReply, page_of

MAX_BODY_BYTES = 16 * 2**20

Endpoint = Callable[[Request], Awaitable[Response]]


def create_app(model: Model, scheduler: Scheduler, backend: Json) -> Starlette:
    card = {"id": model.name, "object": "model", "created": 0, "owned_by": "llm-conformance"}
    card |= {"max_model_len": model.context}

    store = Store()

    def check_name(name: str) -> None:
        if name != model.name:
            message = f"{name[:200]!r} does not exist; this server has {model.name!r}"
            raise RequestError(message, "model", "model_not_found", status=404)

    def parsed(raw: bytes) -> Fields:
        try:
            body = Fields(loads(raw))
        except ValueError as error:
            raise RequestError(f"The body is not valid JSON: {error}", code="invalid_json") from None
        check_name(body.require("model", str))
        return body

    def chat(body: Fields) -> tuple[Conversation, Reply]:
        conversation = chat_request.read(body)
        return conversation, ChatReply(body, conversation)

    def messages(body: Fields) -> tuple[Conversation, Reply]:
        conversation = messages_request.read(body)
        return conversation, MessagesReply(body, conversation)

    def responses(body: Fields) -> tuple[Conversation, Reply]:
        earlier, body = store.earlier(body), store.resolved(body)
        conversation = responses_request.read(body, earlier)
        reply = ResponsesReply(body, conversation)
        is_stored = body.get("store", bool) is not False
        return conversation, StoringReply(reply, store, earlier, body) if is_stored else reply

    def generating(read: Callable[[Fields], tuple[Conversation, Reply]]) -> Endpoint:
        def prepare(raw: bytes) -> Response:
            body = parsed(raw)
            stream = bool(body.get("stream", bool))
            conversation, reply = read(body)
            return Answer(scheduler, model.prepare(conversation), reply, stream)

        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(prepare, await _received(request))

        return endpoint

    async def count_tokens(request: Request) -> Response:
        conversation = messages_request.read_for_counting(parsed(await _received(request)))
        return json_response({"input_tokens": await run_in_threadpool(model.count, conversation)})

    async def count_input_tokens(request: Request) -> Response:
        def count(raw: bytes) -> int:
            return model.count(responses(parsed(raw))[0])

        counted = await run_in_threadpool(count, await _received(request))
        return json_response({"object": "response.input_tokens", "input_tokens": counted})

    async def one_response(request: Request) -> Response:
        response_id = f"resp_{request.path_params['id']}"
        if request.method == "DELETE":
            store.delete(response_id)
            return json_response({"id": response_id, "object": "response.deleted", "deleted": True})
        if request.query_params.get("stream", "false") != "false":
            raise RequestError("Only a background response can be streamed again.", "stream")
        return json_response(store.get(response_id).response)

    async def input_items(request: Request) -> Response:
        stored = store.get(request.path_params["id"])
        return json_response(page_of(stored.inputs, Fields(dict(request.query_params))))

    async def one_model(request: Request) -> Response:
        check_name(request.path_params["name"])
        return json_response(card)

    return Starlette(
        routes=[
            Route("/v1/chat/completions", generating(chat), methods=["POST"]),
            Route("/v1/responses", generating(responses), methods=["POST"]),
            Route("/v1/responses", _no_websocket),
            Route("/v1/responses/input_tokens", count_input_tokens, methods=["POST"]),
            Route("/v1/responses/resp_{id}", one_response, methods=["GET", "DELETE"]),
            Route("/v1/responses/{id}/input_items", input_items),
            Route("/v1/messages", generating(messages), methods=["POST"]),
            Route("/v1/messages/count_tokens", count_tokens, methods=["POST"]),
            Route("/v1/models", json_response({"object": "list", "data": [card]}), methods=["GET"]),
            Route("/v1/models/{name:path}", one_model),
            Route("/health", json_response({"status": "ok"}), methods=["GET"]),
            Route("/backend", json_response(backend), methods=["GET"]),
        ],
        exception_handlers={RequestError: _error, HTTPException: _error, Exception: _error},
    )


async def _no_websocket(request: Request) -> Response:
    # With 426, Codex goes to HTTP at once.
    raise RequestError(
        "Responses are served by POST, and not over WebSocket.",
        status=426 if "upgrade" in request.headers else 405,
    )


async def _received(request: Request) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise RequestError(f"The body is larger than {MAX_BODY_BYTES} bytes.", status=413)
    except ClientDisconnect:
        raise RequestError("The body ended early.") from None
    return bytes(body)


async def _error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = RequestError(error.detail, status=error.status_code)
    if not isinstance(error, RequestError):
        error = RequestError("The server failed; see its log.", status=500)
    if request.url.path.startswith("/v1/messages"):
        return json_response(messages_error(str(error), error.status), error.status)
    kind = "server_error" if error.status == 500 else "invalid_request_error"
    return json_response(error_body(str(error), kind, error.code, error.param), error.status)
