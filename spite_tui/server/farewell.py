"""Why a connection ends. Each transport adds its own advice on how to come back."""

from enum import StrEnum, auto
from typing import NamedTuple


class FarewellKind(StrEnum):
    LEFT = auto()  # by the guest's own choice
    CLOSED = auto()  # the server has stopped, and may open again
    BUSY = auto()  # turned away before any code was judged
    SUPERSEDED = auto()  # by the same person's newer connection
    NOT_INVITED = auto()
    CUT_OFF = auto()  # for a passed limit or a failure, and welcome back


class Farewell(NamedTuple):
    kind: FarewellKind
    reason: str


LEFT = Farewell(FarewellKind.LEFT, "You have left the table.")
CLOSED = Farewell(FarewellKind.CLOSED, "The host has closed the table.")
SUPERSEDED = Farewell(
    FarewellKind.SUPERSEDED, "A newer connection with your invitation has taken your seat."
)
NOT_INVITED = Farewell(
    FarewellKind.NOT_INVITED, "That is not an invitation. Ask whoever invited you for yours."
)
REVOKED = Farewell(
    FarewellKind.NOT_INVITED, "The host has replaced your invitation. Ask for the new one."
)
FAILED = Farewell(FarewellKind.CUT_OFF, "Your screen failed, but the game is safe.")
