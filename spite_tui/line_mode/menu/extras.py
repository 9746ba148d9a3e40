"""What the place around line mode's menu adds to it, as a club does."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence

from msgspec import Struct, field

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.menu import sentences
from spite_tui.line_mode.occasion import Occasion
from spite_tui.play.table import Table
from spite_tui.profile.profile import Overview


def _usual_welcome(console: Console, overview: Overview) -> None:
    console.tell(sentences.welcome(overview))


def saved_as(table: Table) -> list[str]:
    return [f"Saved as game {table.record.id}."]


class Extras(Struct, frozen=True, kw_only=True):
    """Additions to the menu. Without them, the menu is that of the player's own machine."""

    welcome: Callable[[Console, Overview], None] = _usual_welcome
    # Each is given the rest of its line, and may take the place of a usual one.
    commands: Mapping[str, Callable[[str], Awaitable[None]]] = field(default_factory=dict)
    summary: Sequence[str] = ()  # sentences that follow the list of the commands
    help: Sequence[str] = ()
    # For a game that is played for something else than the player's own are.
    occasion: Callable[[Table], Occasion | None] = lambda _: None
    after_game: Callable[[Table], Iterable[str]] = saved_as
