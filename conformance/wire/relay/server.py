"""Serves a handler on a socket, from a thread of its own."""

import contextlib
import functools
import logging
import os
import socket
import threading
from collections.abc import Iterator

import uvicorn

from conformance.core.errors import InputError
from conformance.wire.relay.app import Handler, relay_app

LOOPBACK = "127.0.0.1"
# This is longer than any client keeps an idle connection, so that the client is the one to close it.
KEEP_ALIVE_SECONDS = 3600


def listen_on_loopback(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.contextmanager
def serving(handler: Handler, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        functools.partial(relay_app, handler),
        interface="asgi3",
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)

    def is_worth_logging(record: logging.LogRecord) -> bool:
        """uvicorn logs each URL, which may hold a key, and each connection that is dropped on purpose."""
        error = record.exc_info[1] if record.exc_info else None
        return record.thread != thread.ident or isinstance(error, Exception)

    loggers = [logging.getLogger(f"uvicorn.{name}") for name in ("error", "access")]
    for logger in loggers:
        logger.addFilter(is_worth_logging)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
        for logger in loggers:
            logger.removeFilter(is_worth_logging)
