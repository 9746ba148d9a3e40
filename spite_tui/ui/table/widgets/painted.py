"""The base of the table's widgets: draw a reactive value on a canvas, and repaint only the cells that changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from textual import events
from textual.color import BLACK
from textual.filter import LineFilter
from textual.geometry import Offset, Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from spite_tui.ui.table.canvas import Canvas, Sprite, as_strip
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
        self._strips: dict[int, Strip] = {}
        self._drawn: tuple[Shown | None, Canvas] | None = None
        self._sprites: list[Sprite] = []

    def paint(self, painter: Painter, shown: Shown) -> None:
        raise NotImplementedError

    def local(self, region: Region) -> Region:
        return region.translate(-self.place.offset)

    @property
    def canvas(self) -> Canvas:
        if self._drawn is None or self._drawn[0] != self.shown:
            self._drawn, self._strips = (self.shown, Canvas(*self.place.size)), {}
            if self.shown is not None:
                self.paint(Painter(self._drawn[1], self._look[1]), self.shown)
        return self._drawn[1]

    def lay(self, place: Region, *, plain: bool) -> None:
        look = self.app.theme, plain, tuple(self.get_line_filters())
        if (place, look) != (self.place, self._look):
            self.place, self._look, self._drawn = place, look, None
            self.refresh()

    def watch_shown(self) -> None:
        if self._drawn is None:
            self.refresh()
            return
        before, strips = self._drawn[1], self._strips
        changes = _differences(before, self.canvas)
        self._strips = {y: strip for y, strip in strips.items() if y not in changes}
        if changes:
            self.refresh(*changes.values())

    def show_sprites(self, sprites: Sequence[Sprite]) -> None:
        """Draw whatever part of them lies over this widget."""
        over = [Sprite(s.offset - self.place.offset, s.picture) for s in sprites if s.region.overlaps(self.place)]
        if over or self._sprites:
            self.refresh(*(s.region.intersection(self.place.reset_offset) for s in over + self._sprites))
            self._sprites = over

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        sprites = [sprite for sprite in self._sprites if y in sprite.region.line_range]
        if y in self._strips and not sprites:
            return self._strips[y]
        palette, _, filters = self._look
        row = canvas.overlay(y, sprites, self.GROUND) if y < canvas.height else []
        strip = as_strip(row, palette, self.GROUND)
        for line_filter in filters:
            strip = strip.apply_filter(line_filter, BLACK)
        if not sprites:
            self._strips[y] = strip
        return strip

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget on every repaint. Its own way spends that time on borders and tints, unused here.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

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


def _differences(before: Canvas, after: Canvas) -> dict[int, Region]:
    changes = {}
    for y, (old, new) in enumerate(zip(before.rows, after.rows, strict=True)):
        if old != new:
            columns = [x for x, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
            # A piece of text that is kept in one cell can change cells that look the same.
            whole = any(not text for text, _ in old + new)
            changes[y] = Region(0, y, len(new), 1) if whole else Region(columns[0], y, columns[-1] - columns[0] + 1, 1)
    return changes
