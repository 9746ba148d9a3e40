"""What the page and the server say to each other, as JSON. The terminal's own bytes go as binary.

`page/connection.js` is the other end.
"""

from typing import Annotated

import msgspec

from spite_tui.server.farewell import FarewellKind

_Count = Annotated[int, msgspec.Meta(ge=0)]


class _Message(msgspec.Struct, tag=str.lower, frozen=True):
    pass


# From the page


class Hello(_Message, frozen=True):
    """The first message. The code travels nowhere else."""

    code: str
    window: tuple[_Count, _Count] | None = None  # columns and rows, or none for line mode
    touch_only: bool = False
    claimed_at: float | None = None  # from an earlier `Welcome`, if the page came back by itself


class Resize(_Message, frozen=True):
    columns: _Count
    rows: _Count


class TypedText(_Message, tag="typed", frozen=True):
    """What was entered in the page's own text field."""

    text: str


# Either way. Each is answered with itself.


class Receipt(_Message, frozen=True):
    """The server asks, and the page answers once it has taken in all that went before."""


class Ping(_Message, frozen=True):
    """The page asks, since a browser does not say when a link has gone dead."""


# From the server


class Welcome(_Message, frozen=True):
    claimed_at: float


class TextField(msgspec.Struct, frozen=True):
    """The page lays an ordinary input over it."""

    region: tuple[int, int, int, int]  # in cells: left, top, width and height
    label: str
    placeholder: str
    value: str
    longest: int  # or 0 for any length


class Controls(_Message, frozen=True):
    """What the screen on show wants of a finger."""

    swipe_scrolls: bool = False  # or else it drags
    field: TextField | None = None


class TurnNotice(_Message, tag="turn", frozen=True):
    is_own: bool


class Ring(_Message, frozen=True):
    pass


class Goodbye(_Message, frozen=True):
    ending: FarewellKind
    reason: str


FromPage = Resize | TypedText | Receipt | Ping
ToPage = Welcome | Controls | TurnNotice | Ring | Receipt | Ping | Goodbye
