"""Lines of bounded length, out of a stream of bytes."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable

LONGEST_LINE = 200
# Enough for a line that is too long to be seen as such, in characters of any size.
_BYTES_KEPT = 4 * (LONGEST_LINE + 2)


async def lines_of(read: Callable[[], Awaitable[bytes]]) -> AsyncIterator[str]:
    """`read` gives the next bytes, and none at the end.

    Of a line that is too long, only the start is given.
    """
    started = b""
    skipping = False
    while data := await read():
        *whole, started = re.split(rb"[\r\n]", started + data)
        if skipping and whole:
            del whole[0]
            skipping = False
        for line in whole:
            yield _text(line)
        if not skipping and len(started) > _BYTES_KEPT:
            yield _text(started)
            skipping = True
        if skipping:
            started = b""
    if started:
        yield _text(started)


def _text(line: bytes) -> str:
    return line[:_BYTES_KEPT].decode("utf-8-sig", errors="replace")
