"""The base of the table's widgets: draw a reactive value on a canvas, and repaint only the cells that changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import ne
from typing import Generic, TypeVar

from textual import events
from textual.color import BLACK
from textual.filter import LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from spite_tui.ui.table.canvas import Canvas, Sprite, as_strip, can_be_cut
from spite_tui.ui.table.faces import Painter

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


class Painted(Widget, Generic[Shown]):
    """Set `shown` to change what it draws. It posts Pressed, Hovered and Released."""

    GROUND = "felt"
    shown: var[Shown | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.place = Region()
        self._look: tuple[str, bool, tuple[LineFilter, ...]] = "dark", False, ()
        self._canvas: Canvas | None = None
        self._strips: list[Strip | None] = []  # each row's, where it is up to date
        self._sprites: list[Sprite] = []

    def paint(self, painter: Painter, shown: Shown) -> None:
        raise NotImplementedError

    def local(self, region: Region) -> Region:
        return region.translate(-self.place.offset)

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas, self._strips = Canvas(*self.place.size), [None] * self.place.height
            if (shown := self.shown) is not None:
                self.paint(Painter(self._canvas, self._look[1]), shown)
        return self._canvas

    def lay(self, place: Region, *, plain: bool) -> None:
        look = self.app.theme, plain, tuple(self.get_line_filters())
        if (place, look) != (self.place, self._look):
            self.place, self._look, self._canvas = place, look, None
            self.refresh()

    def watch_shown(self) -> None:
        before, strips, self._canvas = self._canvas, self._strips, None
        if before is None:
            self.refresh()
            return
        changes = _differences(before, self.canvas)
        self._strips = strips
        self._repaint(changes)

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        """Draw whatever part of them lies over this widget."""
        over = [
            Sprite(s.offset - self.place.offset, s.picture)
            for s in sprites
            if s.region.overlaps(self.place)
        ]
        self._repaint(
            [sprite.region.intersection(self.place.reset_offset) for sprite in over + self._sprites]
        )
        self._sprites = over

    def _repaint(self, regions: Sequence[Region]) -> None:
        for region in regions:
            self._strips[region.y : region.bottom] = [None] * len(
                self._strips[region.y : region.bottom]
            )
        if regions:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        palette, _, filters = self._look
        sprites = [sprite for sprite in self._sprites if y in sprite.region.line_range]
        strip = as_strip(self.canvas.overlay(y, sprites, self.GROUND), palette, self.GROUND)
        for line_filter in filters:
            strip = strip.apply_filter(line_filter, BLACK)
        return strip

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget on every repaint. Its own way spends that time on borders and tints, unused here.
        width = self.canvas.width
        strips = [
            self.render_line(y) if strip is None else strip for y, strip in enumerate(self._strips)
        ]
        self._strips[:] = strips
        if crop == (0, 0, width, len(strips)):
            return strips
        return [
            strip.crop_extend(crop.x, crop.right, None) for strip in strips[crop.y : crop.bottom]
        ]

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


def _differences(before: Canvas, after: Canvas) -> list[Region]:
    changes = []
    for y, (old, new) in enumerate(zip(before.rows, after.rows, strict=True)):
        if old != new:
            columns = list(compress(count(), map(ne, old, new)))
            # A piece of text that is kept in one cell can change cells that look the same.
            first, last = (columns[0], columns[-1]) if can_be_cut(old + new) else (0, len(new) - 1)
            changes.append(Region(first, y, last - first + 1, 1))
    return changes
