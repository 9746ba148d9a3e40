"""A link between two ports of 127.0.0.1, which can be slow, be measured, and go dead."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

_PACKET = 1400


class Relay:
    """Its `port` leads to `target`. `delay` is each way."""

    def __init__(self, target, delay=0.0, bits_a_second=float("inf")):
        self.bytes_down = 0
        self.bytes_up = 0
        self.requests = b""
        self._target = target
        self._delay = delay
        self._bytes_a_second = bits_a_second / 8
        self._free_at = {True: 0.0, False: 0.0}
        self._sockets = []
        self._dead = set()
        self._is_down = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for end in (self._listener, *self._sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def leading_to(self, link):
        return link.replace(f":{self._target}/", f":{self.port}/")

    def go_down(self):
        """As a lost signal does: nothing arrives any more, and neither end is told."""
        self._is_down = True
        self._dead.update(self._sockets)

    def come_back(self):
        """New connections work again. The old ones stay dead."""
        self._is_down = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                if not self._is_down:
                    self._connect(near)

    def _connect(self, near):
        try:
            far = socket.create_connection(("127.0.0.1", self._target))
        except ConnectionRefusedError:
            near.close()
            return
        self._sockets.append(far)
        for source, target in ((near, far), (far, near)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            under_way = SimpleQueue()
            Thread(target=self._take, args=(source, under_way, source is far), daemon=True).start()
            Thread(target=self._deliver, args=(under_way, target), daemon=True).start()

    def _take(self, source, under_way, is_down):
        """It takes in all that is sent, as a bloated router does, so nothing pushes back."""
        with suppress(OSError):
            while data := source.recv(_PACKET):
                if is_down:
                    self.bytes_down += len(data)
                else:
                    self.bytes_up += len(data)
                    self.requests += data
                starts_at = max(self._free_at[is_down], time.monotonic())
                self._free_at[is_down] = starts_at + len(data) / self._bytes_a_second
                under_way.put((self._free_at[is_down] + self._delay, data))
        under_way.put(None)

    def _deliver(self, under_way, target):
        with suppress(OSError):
            while packet := under_way.get():
                due, data = packet
                time.sleep(max(due - time.monotonic(), 0))
                if target not in self._dead:
                    target.sendall(data)
            if target not in self._dead:
                target.shutdown(socket.SHUT_WR)
