"""What a profile answers. An answer has changed nothing: a front end shows it, or follows it."""

from typing import Generic, TypeVar

from msgspec import Struct

from spite_tui.play.record import Record
from spite_tui.play.seats import NamedEngine

T_co = TypeVar("T_co", covariant=True)


class Start(Struct, frozen=True):
    """A new game at this keyboard. `Tables.open` deals it."""

    record: Record


class Resume(Struct, frozen=True):
    """A game to go back to at this keyboard, by `Tables.open`."""

    record: Record


class Host(Struct, frozen=True):
    """A game with guests, new or not. The server listens, and then calls `Tables.open`."""

    record: Record


class Remove(Struct, frozen=True):
    """A game for `History.remove`."""

    game_id: int


class GiveUp(Struct, frozen=True):
    """A game for `History.give_up`, and the engines that may play it out."""

    game_id: int
    engines: tuple[NamedEngine, ...] = ()


class Refused(Struct, frozen=True):
    """Why that cannot be done."""

    title: str
    text: str


class NeedsConsent(Struct, Generic[T_co], frozen=True):
    """A question for the player. Only if they accept is `then` to be followed."""

    title: str
    text: str
    decline: str  # the words for each choice
    accept: str
    then: T_co
    game_id: int | None = None  # the saved game that the question is about


GoToTable = Start | Resume | Host
Opening = GoToTable | NeedsConsent[GoToTable] | Refused
