"""Line mode, for a guest with no pty."""

from collections.abc import AsyncIterator
from functools import partial

from spite_tui.line_mode.lines import lines_of
from spite_tui.line_mode.session import play_by_lines
from spite_tui.play.client import LONGEST_CHAT, Client
from spite_tui.server.link import Link


async def seat_by_lines(link: Link, client: Client) -> None:
    # The bell goes aside, so that a pipe gets only sentences.
    ring = partial(link.write, "\a", aside=True)
    await play_by_lines(client, _typed_lines(link), lambda line: link.write(f"{line}\n"), ring=ring)


async def _typed_lines(link: Link) -> AsyncIterator[str]:
    async for line in lines_of(link.read):
        verb, _, chat = line.strip().partition(" ")
        if verb.lower() == "say" and len(chat.strip()) > LONGEST_CHAT:
            link.refuse(f"a line of chat may have {LONGEST_CHAT} characters at most")
        # A guest who asks faster than they read waits for their own answers.
        await link.caught_up()
        if not link.count_presses(1):
            return
        yield line
