"""What a profile answers. An answer has changed nothing: a front end shows it, or follows it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from spite_tui.play.engines import NamedEngine
from spite_tui.play.record import Record

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Start:
    """A new game at this keyboard. `Tables.open` deals it."""

    record: Record


@dataclass(frozen=True)
class Resume:
    """A game to go back to at this keyboard, by `Tables.open`."""

    record: Record


@dataclass(frozen=True)
class Host:
    """A game with guests, new or not. The server listens, and then calls `Tables.open`."""

    record: Record


@dataclass(frozen=True)
class Remove:
    """A game for `History.remove`."""

    game_id: int


@dataclass(frozen=True)
class GiveUp:
    """A game for `History.give_up`, and the engines that may play it out."""

    game_id: int
    engines: tuple[NamedEngine, ...] = ()


@dataclass(frozen=True)
class Refused:
    """Why that cannot be done."""

    title: str
    text: str


@dataclass(frozen=True)
class NeedsConsent(Generic[T_co]):
    """A question for the player. Only if they accept is `then` to be followed."""

    title: str
    text: str
    decline: str  # the words for each choice
    accept: str
    then: T_co
    game_id: int | None = None  # the saved game that the question is about


Play = Start | Resume | Host
Opening = Play | NeedsConsent[Play] | Refused
