"""The base of every screen: it places its widgets, takes all input in one place, and knows when it is too small."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Offset, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.widget import Widget

from spite_tui.play.store import StoreError
from spite_tui.storage.toml_files import BadFileError
from spite_tui.ui.layout import SMALLEST
from spite_tui.ui.widgets.painted import Painted, TooSmall

if TYPE_CHECKING:
    from spite_tui.ui.app import SpiteApp

_NAMED_KEYS = {"escape", "enter", "space", "up", "down", "left", "right", "pageup", "pagedown", "home", "end"}


class _Placed(Layout):
    name = "placed"

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:  # noqa: ARG002
        places = cast("Page", parent).lay_out(size).items()
        return [WidgetPlacement(at, NULL_OFFSET, NULL_SPACING, widget, z) for z, (widget, at) in enumerate(places)]


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    _PLACED = _Placed()

    def __init__(self) -> None:
        super().__init__()
        self._too_small = TooSmall()
        self._places: dict[Widget, Region] = {}

    @property
    def spite(self) -> "SpiteApp":
        return cast("SpiteApp", self.app)

    @property
    def layout(self) -> Layout:
        return self._PLACED

    @property
    def watched(self) -> bool:
        return self.is_active and self._too_small not in self._places

    def places(self, size: Size) -> dict[Any, Region]:
        """Every widget of the page with its region, from back to front."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self._too_small
        yield from self.places(SMALLEST)

    def lay_out(self, size: Size) -> dict[Widget, Region]:
        fits = size.width >= SMALLEST.width and size.height >= SMALLEST.height
        self._places = self.places(size) if fits else {self._too_small: size.region}
        for widget, place in self._places.items():
            if isinstance(widget, Painted):
                widget.lay(place, self.spite.palette)
        if fits:
            self.draw()
        else:
            self._too_small.show(size)
        return self._places

    def rearrange(self) -> None:
        """After a change to anything that `places` depends on."""
        before = self._places
        for widget, place in self.lay_out(self.app.size).items():
            if place != before.get(widget):
                widget.refresh(layout=True)

    def restyle(self) -> None:
        self.lay_out(self.app.size)

    def in_background(self, work: Callable[[], Coroutine[Any, Any, Any]]) -> None:
        """Closing the page cancels it. The coroutine is made late, so one cancelled early is never left unawaited."""
        self.run_worker(cast("Callable[[], None]", work))

    def on_unmount(self) -> None:
        # Textual would keep the rendered lines of a thousand closed screens alive.
        self._styles_cache.clear()

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def at(self, pointer: Offset) -> object:
        for widget, place in reversed(self._places.items()):
            if isinstance(widget, Painted) and place.contains_point(pointer):
                return widget.at(pointer)
        return None

    def takes(self, event: events.Event) -> bool:  # noqa: ARG002
        return True

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and self.takes(event):
            event.stop()
            await self.receive(event)
        else:
            await super().on_event(event)

    async def receive(self, event: events.Event) -> None:
        if not self.watched:
            return
        try:
            await self._dispatch_input(event)
        except (StoreError, BadFileError) as error:
            from spite_tui.ui.screens.dialogs import Notice

            self.app.push_screen(Notice("That did not work", str(error)))

    async def _dispatch_input(self, event: events.Event) -> None:
        match event:
            case events.Key(key=key, character=character):
                if key.startswith("alt+"):
                    # Esc with another key close behind it arrives like this.
                    await self.command("escape")
                elif key in _NAMED_KEYS:
                    await self.command(key)
                elif character and event.is_printable:
                    await self.typed(character)
            case events.MouseScrollDown() | events.MouseScrollUp():
                self.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
            case events.MouseDown(button=1):
                thing = self.at(event.screen_offset)
                if not self.spite.clicks.spills_over(self, thing, event):
                    await (self.command(thing) if isinstance(thing, str) else self.press(thing))
            case events.MouseUp():
                self.release(self.at(event.screen_offset))
            case events.MouseMove():
                self.hover(self.at(event.screen_offset))

    async def command(self, name: str) -> None:
        """A named key, a bound key's command, or a button."""

    async def typed(self, character: str) -> None:
        await self.command(self.spite.settings.keys.command(character) or "")

    async def press(self, thing: object) -> None: ...

    def release(self, thing: object) -> None: ...

    def hover(self, thing: object) -> None: ...

    def wheel(self, step: int) -> None: ...
