"""Line mode, on a terminal that has no window."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from spite_tui.line_mode.lines import lines_of
from spite_tui.line_mode.session import play_by_lines
from spite_tui.play.client import LONGEST_CHAT, Client
from spite_tui.server.terminal import Terminal


async def seat_by_lines(terminal: Terminal, client: Client) -> None:
    """Until the guest quits. A terminal that ends cancels it, since that is not to quit."""
    task = asyncio.current_task()
    assert task
    terminal.when_ended(task.cancel)
    say = partial(write_line, terminal)
    await play_by_lines(client, typed_lines(terminal), say, ring=terminal.ring)


def write_line(terminal: Terminal, line: str) -> None:
    terminal.write(f"{line}\n")


async def typed_lines(terminal: Terminal) -> AsyncIterator[str]:
    """The guest's lines, within the limits."""
    async for line in lines_of(terminal.read):
        verb, _, chat = line.strip().partition(" ")
        if verb.lower() == "say" and len(chat.strip()) > LONGEST_CHAT:
            terminal.refuse(f"a line of chat may have {LONGEST_CHAT} characters at most")
        # A guest who asks faster than they read waits for their own answers.
        await terminal.caught_up()
        if not terminal.count_presses(1):
            break
        yield line
    if terminal.has_ended:
        raise asyncio.CancelledError
