"""Members' ends of real connections to a club on 127.0.0.1, light enough to have many of."""

import asyncio
import time
from itertools import count

import aiohttp
import asyncssh

from tests.support.terminal import PATIENCE

WINDOW = (80, 24)


class ConnectionEndedError(Exception):
    pass


class Connection:
    """It keeps what arrives and when, and interprets none of it."""

    def __init__(self):
        self.output = bytearray()
        self.last_heard = time.perf_counter()
        self.first_answer = None  # when output first came after the last thing sent
        self.has_ended = False
        self._changed = asyncio.Event()
        self._marks = count()

    def hear(self, data):
        self.last_heard = time.perf_counter()
        self.first_answer = self.first_answer or self.last_heard
        self.output += data
        self._changed.set()

    def end(self):
        self.has_ended = True
        self._changed.set()

    async def send(self, keys):
        self.output.clear()
        self.first_answer = None
        try:
            await self._write(keys.encode())
        except ConnectionError as error:
            raise ConnectionEndedError from error

    async def until(self, text="", patience=PATIENCE):
        """That text, or anything, since the last thing sent."""
        async with asyncio.timeout(patience):
            while not (self.output and text.encode() in self.output):
                if self.has_ended:
                    raise ConnectionEndedError(self.output.decode(errors="replace")[-500:])
                self._changed.clear()
                await self._changed.wait()

    async def quiet_for(self, seconds):
        while (left := self.last_heard + seconds - time.perf_counter()) > 0:
            await asyncio.sleep(left)

    async def seconds_to_answer(self, key):
        began = time.perf_counter()
        await self.send(key)
        await self.until()
        return self.first_answer - began

    async def type(self, *lines, patience=PATIENCE):
        """In line mode. Returns all that is said until the last has been answered."""
        mark = f"mark{next(self._marks)}x"
        await self.send("".join(f"{line}\n" for line in (*lines, mark)))
        await self.until(mark, patience)
        return self.output.decode()


class ByLink(Connection):
    """The page's websocket. With no window it is in line mode."""

    async def open(self, opening, code, window=WINDOW):
        self._session = aiohttp.ClientSession()
        address = f"http://127.0.0.1:{opening['web_port']}/socket"
        self._socket = await self._session.ws_connect(address, compress=15)
        await self._socket.send_json({"type": "hello", "code": code, "window": window})
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        try:
            async for message in self._socket:
                if message.type == aiohttp.WSMsgType.BINARY:
                    self.hear(message.data)
                elif message.type == aiohttp.WSMsgType.TEXT and message.json()["type"] == "receipt":
                    await self._socket.send_str(message.data)
        finally:
            self.end()

    async def _write(self, data):
        await self._socket.send_bytes(data)

    async def close(self):
        await self._session.close()
        self._reading.cancel()
        await asyncio.gather(self._reading, return_exceptions=True)


class _Session(asyncssh.SSHClientSession):
    def __init__(self, connection):
        self._connection = connection

    def data_received(self, data, _kind):
        self._connection.hear(data)

    def connection_lost(self, _error):
        self._connection.end()


class BySsh(Connection):
    """With compression, as the invitation has it. Nothing of the user's own ssh is read."""

    async def open(self, opening, code, window=WINDOW):
        self._ssh = await asyncssh.connect(
            "127.0.0.1",
            opening["port"],
            username=code,
            config=None,
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            compression_algs=["zlib@openssh.com"],
        )
        self._channel, _ = await self._ssh.create_session(
            lambda: _Session(self), term_type="xterm-direct", term_size=window, encoding=None
        )
        return self

    async def _write(self, data):
        self._channel.write(data)

    async def close(self):
        self._ssh.close()
        await self._ssh.wait_closed()
