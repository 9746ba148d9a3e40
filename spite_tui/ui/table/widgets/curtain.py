"""The curtain that lies over the hand while the keyboard is passed."""

from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Offset, Region

from spite_tui.ui.drawing.faces import Painter
from spite_tui.ui.input.intent import is_within_reach
from spite_tui.words.names import short_name


class Curtain(Struct, frozen=True):
    name: str
    key: str  # empty for a player who has no keys
    last_click: Offset | None  # which its button must lie clear of
    tall_button: bool


def draw_curtain(painter: Painter, curtain: Curtain, cloth: Region, *, origin: Offset) -> None:
    """Its button and its words change places if the last click fell near the button.

    `origin` is where the canvas lies on the screen.
    """
    canvas = painter.canvas
    painter.paper(cloth, "back")
    label = f"{curtain.key}: show my hand" if curtain.key else "show my hand"
    arrange = _side_by_side if curtain.tall_button else _one_over_the_other
    usual, swapped = arrange(cloth, len(label) + 2)
    in_the_way = is_within_reach(curtain.last_click, usual.button.translate(origin))
    words, button = swapped if in_the_way else usual
    passing = "Pass the keyboard to" if curtain.key else "Pass the phone to"
    name = short_name(curtain.name, words.width - 2)
    canvas.centre(words.y, passing, "trim on back", x=words.x, width=words.width)
    canvas.centre(words.y + 1, name, "bold card on back", x=words.x, width=words.width)
    ink = "bold black on select"
    canvas.fill(button, ink)
    canvas.centre(button.y + button.height // 2, label, ink, x=button.x, width=button.width)
    canvas.clickable(button, "curtain")


class _Arrangement(NamedTuple):
    words: Region
    button: Region


def _one_over_the_other(cloth: Region, button_width: int) -> tuple[_Arrangement, _Arrangement]:
    top = cloth.y + (cloth.height - 4) // 2
    words = Region(cloth.x, top, cloth.width, 2)
    button = Region((cloth.width - button_width) // 2, top, button_width, 1)
    return (
        _Arrangement(words, button.translate((0, 3))),
        _Arrangement(words.translate((0, 2)), button),
    )


def _side_by_side(cloth: Region, button_width: int) -> tuple[_Arrangement, _Arrangement]:
    top = cloth.y + (cloth.height - 3) // 2
    words = Region(cloth.x, top, cloth.width - button_width, 2)
    button = Region(cloth.x, top, button_width, 3)
    return (
        _Arrangement(words, button.translate((words.width - 1, 0))),
        _Arrangement(words.translate((button_width + 1, 0)), button.translate((1, 0))),
    )
