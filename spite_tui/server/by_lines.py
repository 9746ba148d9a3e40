"""Line mode, on a terminal that has no window."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.lines import lines_of
from spite_tui.line_mode.narrator import GREETING
from spite_tui.line_mode.session import Session
from spite_tui.play.client import LONGEST_CHAT, Client
from spite_tui.server.terminal import Terminal
from spite_tui.words.commands import Keys


async def seat_by_lines(terminal: Terminal, client: Client) -> None:
    """One seat and nothing else, until the guest quits."""
    with console_on(terminal) as console:
        console.say(GREETING)
        await Session(client, console, Keys()).run()


def console_on(terminal: Terminal) -> closing[Console]:
    """For the current task. A terminal that ends cancels that, since it is not to quit."""
    task = asyncio.current_task()
    assert task
    terminal.when_ended(task.cancel)
    console = Console(
        _typed_lines(terminal),
        write=lambda line: terminal.write(f"{line}\n"),
        ring=terminal.ring,
        when_heard=terminal.when_received,
    )
    return closing(console)


async def _typed_lines(terminal: Terminal) -> AsyncIterator[str]:
    """The guest's lines, within the limits."""
    async for line in lines_of(terminal.read):
        verb, _, chat = line.strip().partition(" ")
        if verb.lower() == "say" and len(chat.strip()) > LONGEST_CHAT:
            terminal.refuse(f"a line of chat may have {LONGEST_CHAT} characters at most")
        # A guest who asks faster than they read waits for their own answers.
        await terminal.caught_up()
        # Or a guest who quits at once would be told the same news on their next visit.
        await terminal.called_back()
        if not terminal.count_presses(1):
            break
        yield line
    await terminal.called_back()
    if terminal.has_ended:
        raise asyncio.CancelledError
