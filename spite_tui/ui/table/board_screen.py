"""A screen that lays out a board, runs its motion, and knows when the window is too small."""

from collections.abc import Sequence
from enum import Enum
from time import monotonic
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from spite_tui.storage.settings import SPEEDS, Pace, Settings
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.remote import is_remote
from spite_tui.ui.strain import has_time_for_motion
from spite_tui.ui.table.board import Board, Scene
from spite_tui.ui.table.layout import has_room
from spite_tui.ui.table.motion import Beat, Stage
from spite_tui.ui.table.repainter import Repainter
from spite_tui.ui.table.wide import SMALLEST_WIDE
from spite_tui.ui.table.widgets.bars import TooSmall
from spite_tui.ui.terminal.private import forget_rendered_lines
from spite_tui.ui.touch import is_touch_only

T = TypeVar("T")
_FRAME = 1 / 60
_FRAME_OVER_A_LINK = 1 / 30


class DialogKind(Enum):
    """What a board can have opened over it. Where a command opens one, the value is its name."""

    HELP = "help"
    LOG = "log"
    STACKS = "stacks"
    # Over a table
    MENU = "menu"
    CHAT = "chat"
    TAKE_BACK = "take back"
    RESULT = "result"
    DUE_RESULTS = "due results"  # those that the player has yet to see
    # Over a replay
    REVIEW = "review"
    RETRY = "retry"
    # Over a game between bots
    REPLAY = "replay"


class _Placed(Layout):
    name = "placed"

    def __init__(self, screen: "BoardScreen[Any]") -> None:
        self._screen = screen

    def arrange(
        self,
        parent: Widget,  # noqa: ARG002
        children: list[Widget],  # noqa: ARG002
        size: Size,
        greedy: bool = True,  # noqa: ARG002
    ) -> ArrangeResult:
        places = self._screen.lay_out(size).items()
        return [
            WidgetPlacement(at, NULL_OFFSET, NULL_SPACING, widget, z)
            for z, (widget, at) in enumerate(places)
            if at
        ]


class BoardScreen(Screen[T], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, board: Board, settings: Settings) -> None:
        super().__init__()
        # Not in a style sheet, which would have to be parsed before the first frame.
        self.styles.overflow_y = "hidden"
        self.board = board
        self.settings = settings
        self._too_small = TooSmall()
        self._placed = _Placed(self)
        self._repainter = Repainter(self)
        self._window = SMALLEST_WIDE
        self._beats: list[Beat] = []
        self._beat_began = 0.0
        self._frames: Timer | None = None

    def scene(self) -> Scene:
        """The table as it stands, whatever is still moving."""
        raise NotImplementedError

    def draw_text(self) -> None:
        """Fill in the bars, the notes and the message."""
        raise NotImplementedError

    def motion_ended(self) -> None: ...

    @property
    def layout(self) -> Layout:
        return self._placed

    @property
    def fits(self) -> bool:
        return has_room(self._window)

    def compose(self) -> ComposeResult:
        yield from (self._too_small, *self.board.widgets)

    def lay_out(self, size: Size) -> dict[Painted[Any], Region]:
        if size != self._window:
            self._window = size
            self.end_motion()
        self.board.touch = is_touch_only(self.app)
        places: dict[Painted[Any], Region] = {self._too_small: size.region}
        if self.fits:
            places = self.board.places(size)
        self._repainter.lay(places, ascii_only=self.settings.ascii_cards)
        self._too_small.shown = size
        self.draw()
        return places

    def restyle(self, settings: Settings) -> None:
        self.settings = settings
        self.lay_out(self._window)

    def on_unmount(self) -> None:
        forget_rendered_lines(self)

    def render_lines(self, crop: Region) -> list[Strip]:  # noqa: ARG002
        # The widgets cover all of it.
        return []

    def update_node_styles(self, animate: bool = True) -> None:
        """Do nothing as the screen resumes, since the widgets take nothing from style sheets."""

    def repaint_now(self) -> None:
        """Show the effect of a press at once."""
        self._repainter.repaint()

    def draw(self) -> None:
        self.board.show(self._beats[0].scene if self._beats else self.scene())
        self.draw_text()

    # Motion is only a picture of what has happened.

    @property
    def pace(self) -> Pace:
        return SPEEDS[self.settings.speed]

    @property
    def stage(self) -> Stage | None:
        """None where nothing is to move."""
        flight = min(0.7 * self.pace.per_card, 0.35)
        if not (flight and self.fits and has_time_for_motion(self.app)):
            return None
        return Stage(self.board.layout, self.settings.ascii_cards, flight)

    @property
    def in_motion(self) -> bool:
        return bool(self._beats)

    def start_motion(self, beats: Sequence[Beat]) -> None:
        self._beats = list(beats)
        self._beat_began = monotonic()
        self.board.show_sprites(beats[0].sprites(0) if beats else ())
        self.draw()
        if beats and self._frames is None:
            frame = _FRAME_OVER_A_LINK if is_remote(self.app) else _FRAME
            self._frames = self.set_interval(frame, self._next_frame)

    def end_motion(self) -> None:
        if self._frames:
            self._frames.stop()
            self._frames = None
        if self._beats:
            self.start_motion(())
            self.motion_ended()

    def _next_frame(self) -> None:
        """Show the picture for this moment, so that a late frame is dropped."""
        now = monotonic()
        first = self._beats[:1]
        while len(self._beats) > 1 and now >= self._beat_began + self._beats[0].seconds:
            self._beat_began += self._beats.pop(0).seconds
        if not self._beats or now >= self._beat_began + self._beats[0].seconds:
            self.end_motion()
            return
        beat = self._beats[0]
        if beat is not first[0]:
            self.board.show(beat.scene)
        self.board.show_sprites(beat.sprites((now - self._beat_began) / beat.seconds))
        self._repainter.repaint()
