"""A row of buttons that are tall enough for a finger."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from textual.geometry import Region

from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.faces import Painter
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.touch import is_touch_only

_LEAST_WIDTH = 5


class Button(NamedTuple):
    label: str  # of six letters at most
    command: str
    key: str = ""  # which does the same
    urgent: bool = False  # the table is waiting for it


Buttons = tuple[Button, ...]


class ButtonBar(Painted[Buttons]):
    """Each button takes its whole height. For a player who has no keys, none is named."""

    GROUND = "rail"

    def paint(self, painter: Painter, shown: Buttons) -> None:
        canvas = painter.canvas
        edges = _edges(shown, canvas.width)
        for button, (left, right) in zip(shown, pairwise(edges), strict=True):
            if is_touch_only(self.app):
                button = button._replace(key="")
            _draw(canvas, Region(left, 0, right - left, canvas.height), button)


def _edges(buttons: Buttons, width: int) -> list[int]:
    """Equal shares of the width if every label fits one, or else shares by need."""
    needs = [max(len(button.label) + 2, _LEAST_WIDTH) for button in buttons]
    if max(needs) * len(buttons) <= width:
        needs = [1] * len(buttons)
    return [width * taken // sum(needs) for taken in accumulate(needs, initial=0)]


def _draw(canvas: Canvas, region: Region, button: Button) -> None:
    canvas.outline(region, "gold" if button.urgent else "faint")
    ink = "bold gold" if button.urgent else "bold text"
    canvas.centre(region.height // 2, button.label, ink, x=region.x + 1, width=region.width - 2)
    if button.key:
        canvas.centre(
            region.bottom - 1, f" {button.key} ", "bold gold", x=region.x, width=region.width
        )
    canvas.clickable(region, button.command)
