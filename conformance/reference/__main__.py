"""python -m conformance.reference --gguf FILE --port N"""

import argparse
import os
import socket
import sys
from pathlib import Path
from typing import NoReturn

import uvicorn
from starlette.applications import Starlette

from .app import create_app
from .dialects import DIALECTS, detect
from .engine.scheduler import Scheduler
from .errors import StartupError
from .model import Model


class _OneLineErrors(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise StartupError(message)


def positive(text: str) -> int:
    if not 0 < int(text) < 2**31:
        raise ValueError(text)
    return int(text)


def _options() -> argparse.Namespace:
    parser = _OneLineErrors(prog="python -m conformance.reference", description="Serve one GGUF.")
    parser.add_argument("--gguf", type=Path, required=True)
    parser.add_argument("--mmproj", type=Path, help="the model's projector; without one, an image is refused")
    parser.add_argument("--port", type=positive, required=True)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--context", type=positive, default=32768, help="tokens; at most the model's own")
    parser.add_argument("--threads", type=positive, default=max(1, (os.cpu_count() or 1) // 2))
    parser.add_argument("--gpu-layers", type=int, default=-1, help="default: all")
    parser.add_argument("--flash-attn", choices=("on", "off", "auto"), default="auto")
    parser.add_argument("--batch", type=positive, default=512, help="tokens in one call to the model")
    parser.add_argument("--dialect", choices=sorted(DIALECTS), help="default: told from the chat template")
    parser.add_argument("--model-name", default="scripted")
    return parser.parse_args()


def _load(options: argparse.Namespace) -> Starlette:
    for file in filter(None, (options.gguf, options.mmproj)):
        if not file.is_file():
            raise StartupError(f"{file} is not a file")
    try:
        from .engine.llama import Llama
        from .engine.projector import Projector
    except (ImportError, OSError, RuntimeError) as error:
        raise StartupError(f"cannot load llama-cpp-python: {error}") from None
    llama = Llama(
        options.gguf, options.context, options.threads, options.gpu_layers, options.flash_attn, options.batch
    )
    name = options.dialect or detect(llama.template)
    if name is None:
        raise StartupError("the model's chat template is in no known tool format; name one with --dialect")
    dialect = DIALECTS[name](llama.template)
    see = Projector(options.mmproj, llama, options.threads).see if options.mmproj else None
    vocabulary = llama.vocabulary(dialect.enders, see)
    model = Model(options.model_name, llama.template, dialect, vocabulary, llama.size)
    return create_app(model, Scheduler(llama), llama.backend())


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise StartupError(f"cannot listen on {host}:{port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def main() -> None:
    try:
        options = _options()
        app = _load(options)
        listener = _listen(options.host, options.port)
    except StartupError as error:
        sys.exit("error: " + " ".join(str(error).split()))
    config = uvicorn.Config(
        app, access_log=False, ws="none", timeout_graceful_shutdown=1, timeout_keep_alive=75
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        os._exit(130)  # The engine's thread may be inside the library, which must not be unloaded under it.


if __name__ == "__main__":
    main()
