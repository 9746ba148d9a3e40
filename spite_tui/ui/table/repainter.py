"""Writing only the cells of the table that have changed.

Textual cuts every row that a change touches at every widget's edge, and sends each piece with both
its colours. For a card in flight that is most of the time and most of the bytes.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from rich.style import Style
from textual.geometry import Offset, Region
from textual.screen import Screen

from spite_tui.ui.drawing.painted import Painted, Run
from spite_tui.ui.terminal.private import is_up_to_date, paint_now, write_frame


class _Pen(NamedTuple):
    """A style as the terminal's codes."""

    weight: str = "22"
    ink: str = "39"
    ground: str = "49"


class Repainter:
    """Brings the terminal up to date with a screen that Painted widgets cover."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._widgets: list[Painted[Any]] = []
        self._is_due = False

    def lay(self, places: Mapping[Painted[Any], Region], *, ascii_only: bool) -> None:
        """Put the widgets in their places, which are given from back to front."""
        self._widgets = list(places)
        regions = list(places.values())
        for at, (widget, place) in enumerate(places.items()):
            widget.lay(place, ascii_only=ascii_only, under=regions[at + 1 :])
            widget.on_change = self._repaint_soon

    def repaint(self) -> None:
        """Show what has changed, without waiting for Textual's next frame."""
        self._is_due = False
        changed = [widget for widget in self._widgets if widget.has_changed]
        if not changed:
            return
        if not is_up_to_date(self._screen):
            for widget in changed:
                widget.refresh_changes()
            paint_now(self._screen)
            return
        runs = [run for widget in changed for run in widget.take_changes()]
        colours = COLOR_SYSTEMS[self._screen.app.console.color_system or "truecolor"]
        write_frame(self._screen, _encoded(runs, colours))

    def _repaint_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._screen.call_next(self.repaint)


def _encoded(runs: Iterable[Run], colours: ColorSystem) -> str:
    """The runs as text for a terminal, with only those codes that change something."""
    pieces = []
    cursor: Offset | None = None
    pen = _Pen()
    for region, segments in sorted(runs, key=lambda run: run.region.offset.transpose):
        pieces.append(_move(cursor, region.offset))
        for text, style, _ in segments:
            codes, pen = _change_pen(pen, style, colours, text.isspace())
            pieces += (codes, text)
        cursor = Offset(region.right, region.y)
    return "".join(pieces) + "\x1b[0m"


def _move(cursor: Offset | None, to: Offset) -> str:
    if cursor == to:
        return ""
    return f"\x1b[{to.y + 1};{to.x + 1}H"


@lru_cache(maxsize=2048)
def _change_pen(pen: _Pen, style: Style, colours: ColorSystem, blank: bool) -> tuple[str, _Pen]:
    """The sequence that turns a pen into the style's, and that pen. A blank needs only a ground."""
    wanted = _pen(style, colours)
    if blank:
        wanted = pen._replace(ground=wanted.ground)
    if wanted == pen:
        return "", pen
    codes = [new for old, new in zip(pen, wanted, strict=True) if new != old]
    return f"\x1b[{';'.join(codes)}m", wanted


def _pen(style: Style, colours: ColorSystem) -> _Pen:
    pen = _Pen(weight="1") if style.bold else _Pen()
    if style.color:
        codes = style.color.downgrade(colours).get_ansi_codes()
        pen = pen._replace(ink=";".join(codes))
    if style.bgcolor:
        codes = style.bgcolor.downgrade(colours).get_ansi_codes(foreground=False)
        pen = pen._replace(ground=";".join(codes))
    return pen
