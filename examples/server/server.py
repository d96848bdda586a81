"""A euchre server and its web page, on this machine only. It needs fastapi and uvicorn."""

import argparse
import mimetypes
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from names import BadNameError
from routes import all_routes
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from store import ConflictError, Store, UnknownGameError
from thinking import Thinker

import bowers

PAGE = Path(__file__).parent / "page"
# On Windows, Python takes these from the registry, where other programs may have changed them.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
LARGEST_BODY = 4096  # Bytes.

# The library's messages depend only on what the mover can see, so they are safe to send.
STATUS = {
    UnknownGameError: 404,
    ConflictError: 409,
    bowers.IllegalMoveError: 409,
    BadNameError: 422,
    bowers.NotationError: 422,
    bowers.RulesetError: 422,
}


class PageFiles(StaticFiles):
    """The page's files, which a browser must check for changes before it uses its copy."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def with_small_bodies(app: ASGIApp) -> ASGIApp:
    """Refuse a large body unread or, if its length is not declared, as soon as it proves large."""
    too_large = f"a request's body can have at most {LARGEST_BODY} bytes"

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > LARGEST_BODY:
                raise HTTPException(413, too_large)
            return message

        declared = int(dict(scope.get("headers", ())).get(b"content-length", 0))
        answer = JSONResponse({"detail": too_large}, 413) if declared > LARGEST_BODY else app
        await answer(scope, counted, send)

    return limited


def create_app(store: Store) -> FastAPI:
    thinker = Thinker(store)
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        thinker.stop()

    app = FastAPI(title="bowers example server", lifespan=lifespan)

    @app.get("/", include_in_schema=False)
    def get_page() -> Response:
        return FileResponse(PAGE / "index.html", headers={"Cache-Control": "no-cache"})

    app.include_router(all_routes(store, thinker))
    app.mount("/page", PageFiles(directory=PAGE))
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_middleware(with_small_bodies)
    app.add_exception_handler(RequestValidationError, malformed)
    for kind in STATUS:
        app.add_exception_handler(kind, refuse)
    return app


async def malformed(request: Request, error: RequestValidationError) -> Response:
    # FastAPI's own answer repeats the input, and fails if that is not valid Unicode.
    faults = [f"{fault['loc'][-1]!r}: {fault['msg']}" for fault in error.errors()]
    return JSONResponse({"detail": "; ".join(faults)}, 422)


async def refuse(request: Request, error: Exception) -> Response:
    status = next(status for kind, status in STATUS.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error)}, status)


class Server(uvicorn.Server):
    """Uvicorn, made to answer the polls that it holds when it is told to stop."""

    def __init__(self, store: Store, port: int) -> None:
        super().__init__(uvicorn.Config(create_app(store), "127.0.0.1", port, access_log=False))
        self._store = store

    async def shutdown(self, sockets: Any = None) -> None:
        self._store.end_waits()
        await super().shutdown(sockets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", type=Path, default=Path("games.sqlite"))
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    args = parser.parse_args()
    try:
        store = Store(args.database)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"cannot open {args.database}: {error}")
    with suppress(KeyboardInterrupt):
        Server(store, args.port).run()


if __name__ == "__main__":
    main()
