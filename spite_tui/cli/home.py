"""The profile and the saved games of this machine's user, in their usual folders."""

from functools import partial
from ipaddress import IPv4Address, IPv6Address
from typing import TYPE_CHECKING

from msgspec.structs import replace

from spite_tui.play.record import Record
from spite_tui.play.seats import CommandLine
from spite_tui.play.store import StoreError
from spite_tui.storage.database import UnusableDatabaseError
from spite_tui.storage.folders import database_file, reviews_folder, settings_file
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import load_settings, save_settings

if TYPE_CHECKING:
    from spite_tui.play.players import OutsidePlayer
    from spite_tui.profile.profile import Profile

Addresses = tuple[IPv4Address | IPv6Address, ...]


def saved_games() -> SavedGames:
    return SavedGames(database_file())


def open_profile(*, speed: str | None = None, bind: Addresses = ()) -> "Profile":
    """With the `--speed` and `--bind` that were given.

    Damaged games raise StoreError. A folder that cannot be used does not: the table tells of that.
    """
    # It brings asyncio, which `--help`, completion and the lists do without.
    from spite_tui.profile.profile import Profile

    settings = load_settings(settings_file())
    games = saved_games()
    try:
        games.any_played()
    except UnusableDatabaseError:
        raise
    except StoreError:
        pass
    return Profile(
        games,
        replace(settings, speed=speed or settings.speed),
        save_settings=partial(save_settings, settings_file()),
        reviews_folder=reviews_folder(),
        describe_listening=partial(_describe_listening, bind),
        run_engine=run_engine,
    )


def run_engine(command: CommandLine) -> "OutsidePlayer":
    # It brings subprocess and the protocol, which few games need.
    from spite_tui.play.engine_player import EnginePlayer

    return EnginePlayer(command)


def _describe_listening(bind: Addresses, record: Record) -> str:
    # The server is slow to import, and few games need it.
    from spite_tui.server.invitations import question_before_listening

    return question_before_listening(record, bind)
