"""The base of the table's widgets, which draws a value and repaints only what changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import ne
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from rich.segment import Segment
from textual import events
from textual.color import BLACK
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from spite_tui.ui.drawing.canvas import Canvas, Cell, Sprite, as_segments, can_be_cut
from spite_tui.ui.drawing.faces import Painter

Shown = TypeVar("Shown")


@dataclass
class Pointed(Message):
    thing: object  # what lies under the pointer: a spot, a command's name, or None for bare felt
    at: Offset
    when: float


class Pressed(Pointed):
    pass


class Hovered(Pointed):
    pass


class Released(Pointed):
    pass


class Run(NamedTuple):
    """Neighbouring cells of one row of the screen, and what they now show."""

    region: Region
    segments: list[Segment]


class _Appearance(Struct, frozen=True):
    palette: str = "dark"
    ascii_only: bool = False
    filters: tuple[LineFilter, ...] = ()


class Painted(Widget, Generic[Shown], inherit_css=False):
    """Set `shown` to change what it draws. It posts Pressed, Hovered and Released.

    It has no use for a widget's usual styles, which are for scroll bars and links.
    """

    GROUND = "felt"
    shown: var[Shown | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.place = Region()
        self._appearance = _Appearance()
        self.on_change: Callable[[], None] = self.refresh_changes
        self._canvas: Canvas | None = None
        self._was_rendered = False
        self._sprites: list[Sprite] = []
        self._strips: dict[int, Strip] = {}  # of the rows that are up to date
        # Each row that has changed, as the terminal last had it, or None if that is not known.
        self._stale: dict[int, list[Cell] | None] = {}
        self._hidden: dict[int, set[int]] = {}  # each row's columns that other widgets cover

    def paint(self, painter: Painter, shown: Shown) -> None:
        raise NotImplementedError

    def local(self, region: Region) -> Region:
        return region.translate(-self.place.offset)

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = Canvas(*self.place.size)
            if (shown := self.shown) is not None:
                self.paint(Painter(self._canvas, self._appearance.ascii_only), shown)
        return self._canvas

    def lay(self, place: Region, *, ascii_only: bool = False, under: Iterable[Region] = ()) -> None:
        """Take a place on the screen, `under` those regions, and the app's colours as they are."""
        self._hidden = {}
        for region in under:
            covered = self.local(region.intersection(place))
            for y in covered.line_range:
                self._hidden.setdefault(y, set()).update(covered.column_range)
        # Every colour of a palette is a true colour already.
        filters = (one for one in self.get_line_filters() if not isinstance(one, ANSIToTruecolor))
        appearance = _Appearance(self.app.theme, ascii_only, tuple(filters))
        if place != self.place or appearance != self._appearance:
            self.place = place
            self._appearance = appearance
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._canvas = None
        self._strips.clear()
        self._stale.clear()
        # One that was never rendered is due anyway, and asking would lay out the screen twice.
        if self._was_rendered:
            self.refresh()

    # Changes

    def watch_shown(self) -> None:
        before = self._canvas
        if before is None:
            self._start_afresh()
            return
        self._canvas = None
        for y, (old, new) in enumerate(zip(before.rows, self.canvas.rows, strict=True)):
            if old != new:
                self._note_change(y, before)
        if self._stale:
            self.on_change()

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        """Draw whatever part of them lies over this widget."""
        over = [
            Sprite(sprite.offset - self.place.offset, sprite.picture)
            for sprite in sprites
            if sprite.region.overlaps(self.place)
        ]
        if over == self._sprites:
            return
        for sprite in over + self._sprites:
            for y in sprite.region.intersection(self.place.reset_offset).line_range:
                self._note_change(y, self.canvas)
        self._sprites = over
        self.on_change()

    def _note_change(self, y: int, before: Canvas) -> None:
        self._strips.pop(y, None)
        if y not in self._stale:
            self._stale[y] = before.overlay(y, self._sprites, self.GROUND)

    @property
    def has_changed(self) -> bool:
        return bool(self._stale)

    def take_changes(self) -> Iterator[Run]:
        """The visible cells that the terminal has yet to be given. The caller must write them."""
        stale = self._stale
        self._stale = {}
        for y, old in stale.items():
            new = self._row(y)
            hidden = self._hidden.get(y, ())
            columns = [x for x in _changed_columns(old, new) if x not in hidden]
            for run in _consecutive(columns):
                region = Region(self.place.x + run.start, self.place.y + y, len(run), 1)
                yield Run(region, self._segments(new[run.start : run.stop]))

    def refresh_changes(self) -> None:
        """Leave the rows that have changed for Textual to repaint."""
        self.refresh(*(Region(0, y, self.place.width, 1) for y in self._stale))
        self._stale.clear()

    # Rendering

    def _row(self, y: int) -> list[Cell]:
        return self.canvas.overlay(y, self._sprites, self.GROUND)

    def _segments(self, cells: list[Cell]) -> list[Segment]:
        segments = as_segments(cells, self._appearance.palette, self.GROUND)
        for line_filter in self._appearance.filters:
            segments = line_filter.apply(segments, BLACK)
        return segments

    def render_line(self, y: int) -> Strip:
        if y in self._stale:
            # Textual may write any part of what it renders.
            self._stale[y] = None
        if y not in self._strips:
            self._strips[y] = Strip(self._segments(self._row(y)), self.place.width)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget on every repaint, and its own way spends time on unused borders.
        self._was_rendered = True
        rows = range(crop.y, min(crop.bottom, self.place.height))
        strips = [self.render_line(y) for y in rows]
        if crop.column_span == (0, self.place.width):
            return strips
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]

    # The pointer

    def thing_at(self, pointer: Offset) -> object:
        return self.canvas.at(*(pointer - self.place.offset))

    def _tell(self, kind: type[Pointed], event: events.MouseEvent) -> None:
        event.stop()
        # Any button but the first is a click on nothing.
        thing = self.thing_at(event.screen_offset) if event.button <= 1 else None
        self.post_message(kind(thing, event.screen_offset, event.time))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._tell(Pressed, event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._tell(Hovered, event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._tell(Released, event)


def _changed_columns(old: list[Cell] | None, new: list[Cell]) -> Iterable[int]:
    if old == new:
        return ()
    # A piece of text that is kept in one cell can change cells that look the same.
    if old is None or not can_be_cut(old + new):
        return range(len(new))
    return compress(count(), map(ne, old, new))


def _consecutive(numbers: Iterable[int]) -> list[range]:
    """Rising numbers, as the fewest ranges."""
    runs: list[range] = []
    for number in numbers:
        if runs and runs[-1].stop == number:
            runs[-1] = range(runs[-1].start, number + 1)
        else:
            runs.append(range(number, number + 1))
    return runs
