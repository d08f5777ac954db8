"""Does all the waiting for clients, so that Django's few threads only ever work on a request that has arrived whole.

It speaks RSGI, Granian's asynchronous interface, to the network, and WSGI to Django.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from io import BytesIO
from tempfile import NamedTemporaryFile, SpooledTemporaryFile
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]

from campaign.site import data_folder, errors
from campaign.site.hosting import disk
from campaign.site.middleware import ASKING_FIRST, LARGEST_REQUEST

# They last as long as the process, and each keeps one database connection.
THREADS = 8
# Anyone may send this much, which is kept in memory. More needs a login, and goes to disk.
SMALL_BODY = 64_000
SMALL_FILE = 500_000
# An upload may take as long as it needs, unless it pauses for longer than this or falls below this pace.
PATIENCE_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 1000

logger = logging.getLogger(__name__)


@dataclass
class Reply:
    status: int
    headers: list[tuple[str, str]]
    content: bytes = b""
    file: IO[bytes] | None = None

    @classmethod
    def refusal(cls, path: str, status: int, reason: str) -> "Reply":
        if path.startswith(errors.API):
            headers = [("Content-Type", "application/json"), ("Connection", "close")]
            return cls(status, headers, errors.as_json(status, reason).content)
        return cls(status, [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")], reason.encode())

    def send(self, protocol: HTTPProtocol) -> None:
        if self.file is None:
            protocol.response_bytes(self.status, self.headers, self.content)
            return
        # Granian reads a file at the client's pace, but would hold all of a stream in memory for a slow one.
        protocol.response_file(self.status, self.headers, self.file.name)
        # It opens the file in a moment, and from then on does not need its name.
        asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.file.close)


class Front:
    def __init__(self, site: WSGIHandler) -> None:
        self.site = site
        self.threads = ThreadPoolExecutor(THREADS)

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        try:
            await self._answer(_environ(scope), protocol)
        except (TimeoutError, ProtocolClosed):
            reason = "What you sent stopped arriving. Check the connection and try again."
            Reply.refusal(scope.path, 408, reason).send(protocol)
        except OSError as error:
            if not (trouble := disk.trouble_behind(error)):
                raise
            logger.error("An upload or download could not be stored: %s", error)
            Reply.refusal(scope.path, 503, trouble).send(protocol)

    async def _answer(self, environ: dict[str, Any], protocol: HTTPProtocol) -> None:
        if "HTTP_TRANSFER_ENCODING" in environ:
            Reply.refusal(environ["PATH_INFO"], 411, "Send a Content-Length header with the request.").send(protocol)
            return
        length = int(environ.get("CONTENT_LENGTH", 0))
        if length > SMALL_BODY:
            reply = await self._ask_django({**environ, ASKING_FIRST: True}, BytesIO())
            if reply.status != HTTPStatus.CONTINUE:
                reply.send(protocol)
                await _discard(protocol, min(length, LARGEST_REQUEST))
                return
        with SpooledTemporaryFile(SMALL_BODY, dir=str(data_folder.path())) if length else BytesIO() as body:
            await receive(protocol, length, keep=body.write)
            body.seek(0)
            reply = await self._ask_django(environ, body)
        reply.send(protocol)

    def _ask_django(self, environ: dict[str, Any], body: IO[bytes]) -> asyncio.Future[Reply]:
        return asyncio.get_running_loop().run_in_executor(self.threads, self._reply, {**environ, "wsgi.input": body})

    def _reply(self, environ: dict[str, Any]) -> Reply:
        headers: list[tuple[str, str]] = []
        response = self.site(environ, lambda status, given: headers.extend(given))  # type: ignore[arg-type]
        chunks: Any = response
        try:
            length = response.get("Content-Length")
            if isinstance(response, HttpResponse) or (length and int(length) <= SMALL_FILE):
                return Reply(response.status_code, headers, b"".join(chunks))
            file = NamedTemporaryFile(prefix="musterbook-download-")  # noqa: SIM115
            file.writelines(chunks)
            file.flush()
            return Reply(response.status_code, headers, file=file)
        finally:
            response.close()


async def receive(protocol: HTTPProtocol, length: int, keep: Callable[[bytes], object]) -> None:
    if not length:
        return
    now = asyncio.get_running_loop().time
    deadline = now() + PATIENCE_SECONDS
    async with asyncio.timeout_at(deadline) as timeout:
        async for chunk in protocol:
            keep(chunk)
            length -= len(chunk)
            if length <= 0:
                return
            deadline = min(deadline + len(chunk) / SLOWEST_BYTES_A_SECOND, now() + PATIENCE_SECONDS)
            timeout.reschedule(deadline)
    # Half a form must never be taken for a whole one.
    raise ProtocolClosed


async def _discard(protocol: HTTPProtocol, length: int) -> None:
    """Hanging up on a client that is still sending would show it a broken connection in place of the refusal."""
    with suppress(TimeoutError, ProtocolClosed):
        await receive(protocol, length, keep=lambda chunk: None)


def _environ(scope: Scope) -> dict[str, Any]:
    server, _, port = scope.server.rpartition(":")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": _as_wsgi_text(scope.path),
        "QUERY_STRING": _as_wsgi_text(scope.query_string),
        "SERVER_NAME": server,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": "http",
    }
    for name, value in scope.headers.items():
        # WSGI spells X_Forwarded_For and X-Forwarded-For alike, so a client's header could pass for the proxy's.
        if "_" in name:
            continue
        key = name.upper().replace("-", "_")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
            if key in environ:
                value = environ[key] + ("; " if name == "cookie" else ",") + value
        environ[key] = value
    return environ


def _as_wsgi_text(text: str) -> str:
    return text.encode().decode("latin-1")
