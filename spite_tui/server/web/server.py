"""The HTTP server: the page for anyone, and its websocket for whoever then gives a code."""

import asyncio
import logging
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSMsgType, hdrs, web

from spite_tui.server.entrance import Caller, Entrance
from spite_tui.server.farewell import Farewell, FarewellKind
from spite_tui.server.web.files import PageFile, page_files
from spite_tui.server.web.messages import Goodbye, Hello, ToPage
from spite_tui.server.web.terminal import UNREADABLE, PageTerminal

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",  # xterm.js writes style elements
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-cache",
    "Server": "spite",
}
_USUAL_PORTS = {"http": 80, "https": 443}
# A message may be this many times the limit on input, and still be refused in words.
_LONGEST_MESSAGE = 4


class _HttpConnection:
    """One TCP connection. It waits at the entrance from the start, whatever it asks for."""

    def __init__(self, entrance: Entrance, transport: asyncio.Transport) -> None:
        self._entrance = entrance
        self._transport = transport
        self._socket: web.WebSocketResponse | None = None
        self._sending: asyncio.Task[None] | None = None
        origin, *_ = transport.get_extra_info("peername") or ("",)
        self.caller: Caller = entrance.arrive(
            origin, turn_away=self._turn_away, abort=transport.abort
        )

    async def converse(self, websocket: web.WebSocketResponse) -> None:
        self._socket = websocket
        terminal = await self._greet(websocket)
        if terminal:
            self._sending = asyncio.create_task(self._send_all(terminal))
            self.caller.enter(terminal)
        async for message in websocket:
            if terminal and message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                terminal.take(message.data)
        if terminal:
            terminal.lost()

    def lost(self) -> None:
        self.caller.left()
        if self._sending:
            self._sending.cancel()

    async def _greet(self, websocket: web.WebSocketResponse) -> PageTerminal | None:
        first = await websocket.receive()
        if first.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return None
        try:
            hello = msgspec.json.decode(first.data, type=Hello)
        except ValueError:
            self.caller.dismiss(Farewell(FarewellKind.CUT_OFF, f"Disconnected: {UNREADABLE}."))
            return None
        if await self.caller.offer(hello.code) and self.caller.is_waiting:
            return PageTerminal(hello, self._entrance.limits)
        return None

    def _turn_away(self, farewell: Farewell) -> None:
        if self._socket is None:
            self._transport.close()
        else:
            goodbye = Goodbye(farewell.kind, farewell.reason)
            self._sending = asyncio.create_task(self._send(goodbye))

    async def _send_all(self, terminal: PageTerminal) -> None:
        while True:
            await self._send(await terminal.next_to_send())

    async def _send(self, message: bytes | ToPage) -> None:
        assert self._socket is not None
        with suppress(ConnectionError):
            if isinstance(message, bytes):
                await self._socket.send_bytes(message)
            else:
                await self._socket.send_str(msgspec.json.encode(message).decode())
            if isinstance(message, Goodbye):
                await self._socket.close()


class WebServer(web.Server):
    """The browser transport.

    `public_url` is the address of a proxy in front of it, if there is one.
    """

    def __init__(self, entrance: Entrance, public_url: str | None) -> None:
        super().__init__(self._respond, access_log=None)
        # It would print each malformed request on the host's screen, and anyone can send one.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
        self._entrance = entrance
        self._public_url = public_url
        self._files = page_files()
        self._listeners: list[asyncio.Server] = []
        self._by_handler: dict[web.RequestHandler, _HttpConnection] = {}

    async def open(self, sockets: Iterable[socket.socket]) -> None:
        for listening in sockets:
            listener = await asyncio.get_running_loop().create_server(self, sock=listening)
            self._listeners.append(listener)

    def stop_listening(self) -> None:
        for listener in self._listeners:
            listener.close()

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._by_handler[handler] = _HttpConnection(self._entrance, transport)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._by_handler.pop(handler).lost()

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            response = web.Response(status=405, headers={hdrs.ALLOW: "GET, HEAD"})
        elif request.path in self._files:
            response = _file_response(request, self._files[request.path])
        elif request.path != "/socket":
            response = web.Response(status=404, text="There is no such page here.\n")
        elif not self._comes_from_own_page(request):
            response = web.Response(status=403, text="Only the table's own page may connect.\n")
        else:
            return await self._open_socket(request)
        response.headers.update(_HEADERS)
        # Or an idle one would take up room at the entrance.
        response.force_close()
        return response

    def _comes_from_own_page(self, request: web.BaseRequest) -> bool:
        """A browser always names the page's origin. Any other program needs only the code."""
        if hdrs.ORIGIN not in request.headers:
            return True
        try:
            origin = _site(request.headers[hdrs.ORIGIN])
            if self._public_url and origin == _site(self._public_url):
                return True
            # Another site can point a name of its own at this address, but cannot be the address.
            if origin.host != "localhost":
                ip_address(origin.host)
            return origin == _site(f"http://{request.host}")
        except ValueError:
            return False

    async def _open_socket(self, request: web.BaseRequest) -> web.WebSocketResponse:
        limits = self._entrance.limits
        connection = self._by_handler[request.protocol]
        websocket = web.WebSocketResponse(
            # aiohttp waits half as long again for the answer.
            heartbeat=limits.silent_seconds / 1.5,
            max_msg_size=limits.input_bytes * _LONGEST_MESSAGE,
            compress="uncompressed" not in request.query,
        )
        await websocket.prepare(request)
        await connection.converse(websocket)
        return websocket


class _Site(NamedTuple):
    scheme: str
    host: str
    port: int


def _site(address: str) -> _Site:
    """As a browser would name it. Raises ValueError."""
    url = urlsplit(address)
    host = (url.hostname or "").encode("idna").decode()
    return _Site(url.scheme, host, url.port or _USUAL_PORTS.get(url.scheme, 0))


def _file_response(request: web.BaseRequest, file: PageFile) -> web.Response:
    headers = {"ETag": f'W/"{file.etag}"', "Vary": "Accept-Encoding"}
    if any(known.value == file.etag for known in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    respond = partial(web.Response, content_type=file.content_type, charset="utf-8")
    if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
        return respond(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return respond(body=file.data, headers=headers)
