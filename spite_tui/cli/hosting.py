"""The options that say how a table is opened to its guests, and opening it so."""

from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import click
from msgspec import Struct
from msgspec.structs import fields

from spite_tui.cli import front_ends
from spite_tui.cli.listening import listening_options
from spite_tui.cli.options import CommandFunction, plain_option, speed_option, with_options
from spite_tui.cli.waiting import told_if_slow
from spite_tui.play.record import Record
from spite_tui.server.options import ListenOptions

if TYPE_CHECKING:
    from spite_tui.profile.profile import Profile


class HostingOptions(Struct, frozen=True):
    """How a table is to be opened."""

    listen: ListenOptions
    headless: bool
    as_json: bool
    plain: bool
    speed: str | None

    @property
    def asked_for(self) -> bool:
        return self.headless or self.listen != ListenOptions()

    def open(self, profile: "Profile", record: Record) -> None:
        on_full_screen = not (self.headless or self.plain)
        if on_full_screen:
            front_ends.check_terminal(profile.settings)
        with told_if_slow("Opening the table"):
            # asyncssh is slow to import, and `spite resume` seldom needs it.
            from spite_tui.server.hosted_table import HostedTable

            hosted = HostedTable(
                record, profile.tables.open, self.listen, headless=self.headless, speed=self.speed
            )
        if on_full_screen:
            front_ends.full_screen(profile, hosted=hosted)
        # Textual reads its environment as it is imported, so this comes after the full screen.
        from spite_tui.cli.line_mode import play_at
        from spite_tui.server.console import ConsoleHost
        from spite_tui.ui.guest.app import GuestScreens

        host = ConsoleHost(hosted, GuestScreens(self.speed))
        if self.headless:
            host.hold_headless(as_json=self.as_json)
        else:
            host.hold_while(partial(play_at, hosted.table, profile.settings))
        profile.tables.save_all()


_OPTIONS = (
    listening_options,
    click.option("--headless", is_flag=True, help="Hold the table, with no seat and no screen."),
    click.option(
        "--json", "as_json", is_flag=True, help="With --headless: print the invitations as JSON."
    ),
    speed_option,
    plain_option,
)


def hosting_options(command: CommandFunction) -> CommandFunction:
    """Give a command these options, which it gets as `how`."""

    @wraps(command)
    def gathered(*arguments: Any, **options: Any) -> None:
        given = {field.name: options.pop(field.name) for field in fields(HostingOptions)}
        how = HostingOptions(**given)
        if how.as_json and not how.headless:
            raise click.UsageError("--json needs --headless")
        if how.headless and how.plain:
            raise click.UsageError("choose --headless or --plain, not both")
        command(*arguments, how=how, **options)

    return with_options(gathered, _OPTIONS)
