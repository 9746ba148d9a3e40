"""A slow, distant link between two ports of 127.0.0.1."""

import socket
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread

_PACKET = 1400


def _carry(source, target, delay, bytes_a_second):
    """It takes in all that is sent, as a bloated router does, so the sender feels no push-back."""
    under_way = SimpleQueue()

    def deliver():
        with suppress(OSError):
            while packet := under_way.get():
                time.sleep(max(packet[0] - time.monotonic(), 0))
                target.sendall(packet[1])
            target.shutdown(socket.SHUT_WR)

    Thread(target=deliver, daemon=True).start()
    free_at = 0.0
    with suppress(OSError):
        while data := source.recv(_PACKET):
            free_at = max(free_at, time.monotonic()) + len(data) / bytes_a_second
            under_way.put((free_at + delay, data))
    under_way.put(None)


@contextmanager
def slow_link(port, delay=0.15, bits_a_second=256_000):
    """The port that leads to `port`, for one connection. `delay` is each way."""

    def connect():
        near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for ends in ((near, far), (far, near)):
            ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=_carry, args=(*ends, delay, bits_a_second / 8), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=connect, daemon=True).start()
        yield listener.getsockname()[1]
