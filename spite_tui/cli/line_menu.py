"""Line mode's menu on this machine, from which a hosted game can be opened again too."""

import asyncio
from functools import partial

from spite_tui.cli.line_mode import at_console, sit_as_host
from spite_tui.line_mode.console import Console
from spite_tui.line_mode.menu.menu import LineMenu
from spite_tui.play.record import Record
from spite_tui.profile.profile import Profile


def menu_in_line_mode(profile: Profile) -> None:
    async def open_menu(console: Console) -> None:
        await LineMenu(profile, console, partial(_host, profile, console)).run()

    asyncio.run(at_console(profile, open_menu))
    profile.tables.save_all()


async def _host(profile: Profile, console: Console, record: Record) -> None:
    # The server is slow to import, and few games need it.
    from spite_tui.server.console import ConsoleHost
    from spite_tui.server.hosted_table import HostedTable
    from spite_tui.ui.guest.app import GuestScreens

    hosted = HostedTable(record, profile.tables.open)
    profile.tables.run(hosted.table)
    sit = partial(sit_as_host, profile.settings, console, hosted.table)
    try:
        await ConsoleHost(hosted, GuestScreens()).hold_from_menu(sit)
    finally:
        profile.tables.leave(hosted.table)
