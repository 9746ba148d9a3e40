"""The page's websocket with no browser, so that it can be timed as a pty is: to the last byte."""

import asyncio
from contextlib import suppress

import aiohttp

from tests.support.terminal import Emulator

WINDOW = (80, 24)


class SocketTerminal(Emulator):
    def __init__(self, link):
        super().__init__(WINDOW)
        self._runner = asyncio.Runner()
        self._runner.run(self._connect(*link.split("#")))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._runner.run(self._session.close())
        self._runner.close()

    async def _connect(self, page, code):
        self._session = aiohttp.ClientSession()
        self._socket = await self._session.ws_connect(f"{page}socket", compress=15)
        await self._socket.send_json({"type": "hello", "code": code, "window": WINDOW})

    def send(self, keys):
        self._runner.run(self._socket.send_bytes(keys.encode()))

    def read(self, seconds, *, first_only=False):
        """Whatever arrives until the host has been quiet for that long."""
        before = len(self.output)
        with suppress(TimeoutError):
            self._runner.run(self._read(seconds, first_only))
        return self.output[before:]

    async def _read(self, seconds, first_only):
        while True:
            message = await self._socket.receive(seconds)
            if isinstance(message.data, bytes):
                self.output += message.data
                if first_only:
                    return
            elif message.json()["type"] == "receipt":
                await self._socket.send_str(message.data)

    def look(self, at):
        while at.encode() not in self.output:
            self.read(0.1)
        self.read(1)
