"""The base of the table's widgets, which draws a value and repaints only what changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import ne
from typing import Generic, NamedTuple, TypeVar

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


class _Appearance(NamedTuple):
    palette: str = "dark"
    ascii_only: bool = False
    filters: tuple[LineFilter, ...] = ()


class Painted(Widget, Generic[Shown]):
    """Set `shown` to change what it draws. It posts Pressed, Hovered and Released."""

    GROUND = "felt"
    shown: var[Shown | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.place = Region()
        self._appearance = _Appearance()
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
            self._canvas = Canvas(*self.place.size)
            self._strips = [None] * self.place.height
            if (shown := self.shown) is not None:
                self.paint(Painter(self._canvas, self._appearance.ascii_only), shown)
        return self._canvas

    def lay(self, place: Region, *, plain: bool) -> None:
        """Take a place on the screen, and the app's colours as they are now."""
        appearance = _Appearance(self.app.theme, plain, tuple(self.get_line_filters()))
        if place != self.place or appearance != self._appearance:
            self.place = place
            self._appearance = appearance
            self._canvas = None
            self.refresh()

    def watch_shown(self) -> None:
        before = self._canvas
        strips = self._strips
        self._canvas = None
        if before is None:
            self.refresh()
            return
        changes = _differences(before, self.canvas)
        self._strips = strips
        self._repaint(changes)

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        """Draw whatever part of them lies over this widget."""
        over = [
            Sprite(sprite.offset - self.place.offset, sprite.picture)
            for sprite in sprites
            if sprite.region.overlaps(self.place)
        ]
        own = self.place.reset_offset
        self._repaint([sprite.region.intersection(own) for sprite in over + self._sprites])
        self._sprites = over

    def _repaint(self, regions: Sequence[Region]) -> None:
        for region in regions:
            for y in region.line_range:
                if y < len(self._strips):
                    self._strips[y] = None
        if regions:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        palette, _, filters = self._appearance
        sprites = [sprite for sprite in self._sprites if y in sprite.region.line_range]
        strip = as_strip(self.canvas.overlay(y, sprites, self.GROUND), palette, self.GROUND)
        for line_filter in filters:
            strip = strip.apply_filter(line_filter, BLACK)
        return strip

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget on every repaint, and its own way spends time on unused borders.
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
            if not can_be_cut(old + new):
                # A piece of text that is kept in one cell can change cells that look the same.
                columns = [0, len(new) - 1]
            changes.append(Region(columns[0], y, columns[-1] - columns[0] + 1, 1))
    return changes
