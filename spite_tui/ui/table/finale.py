"""The end of a game on the table: a shower for a win, cards for a match, a blind for a loss."""

from enum import Enum
from functools import partial
from random import Random
from typing import NamedTuple

from textual.geometry import Offset, Region

from spite_tui.play.client import Update
from spite_tui.rules.cards import PACK
from spite_tui.ui.drawing.canvas import Canvas, Sprite
from spite_tui.ui.drawing.figures import big_words
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.motion import Beat, Stage, card_sprite

_MOST_CONFETTI = 60
_CARDS_THROWN = 16


class Banner(NamedTuple):
    words: str
    colour: str
    ground: str
    flights: int  # how long it is shown, in flights of a card


class Finale(Banner, Enum):
    """How it ended for whoever is looking."""

    MATCH_WON = Banner("MATCH WON!", "black", "select", flights=12)
    WON = Banner("YOU WIN!", "gold", "rail", flights=8)
    WINNER = Banner("WINNER!", "gold", "rail", flights=8)
    DRAWN = Banner("A DRAW", "soft", "rail", flights=5)
    LOST = Banner("YOU LOSE", "trim", "back", flights=5)
    MATCH_LOST = Banner("MATCH LOST", "trim", "back", flights=5)

    @classmethod
    def of(cls, update: Update) -> "Finale":
        assert update.view.outcome
        winner = update.view.outcome.winner
        you = update.voice.you
        match_is_over = update.match is not None and update.match.winner is not None
        if winner is None:
            return cls.DRAWN
        if winner == you:
            return cls.MATCH_WON if match_is_over else cls.WON
        if you is None and winner in update.setup.people:
            return cls.MATCH_WON if match_is_over else cls.WINNER
        return cls.MATCH_LOST if match_is_over else cls.LOST

    def rows(self, width: int, *, in_one_row: bool) -> tuple[str, ...]:
        """The headline, as large as fits."""
        if in_one_row:
            return (" ".join(self.words),)
        doubled = big_words(self.words, doubled=True)
        if len(doubled[0]) + 8 <= width:
            return doubled
        return big_words(self.words)


def finale_beat(stage: Stage, scene: Scene, finale: Finale) -> Beat:
    seconds = finale.flights * max(stage.flight, 0.15)
    return Beat(seconds, scene, partial(_frame, stage, finale, _banner(stage, finale)))


def _banner(stage: Stage, finale: Finale) -> Sprite:
    well = stage.layout.well
    room = well.width if well.height > 6 else 0
    rows = finale.rows(room, in_one_row=stage.ascii_only)
    banner = Canvas(*well.size)
    banner.fill(well.reset_offset, f"text on {finale.ground}")
    for y, row in enumerate(rows, (well.height - len(rows) + 1) // 2):
        banner.centre(y, row, f"bold {finale.colour} on {finale.ground}")
    return Sprite(well.offset, banner)


def _frame(stage: Stage, finale: Finale, banner: Sprite, passed: float) -> list[Sprite]:
    if finale == Finale.MATCH_WON:
        return [*_cascade(stage, passed), _opened(banner, passed), *_shower(stage, passed)]
    if finale in (Finale.WON, Finale.WINNER):
        return [_opened(banner, passed), *_shower(stage, passed)]
    return [_lowered(banner, passed)]


def _lowered(banner: Sprite, passed: float) -> Sprite:
    """The banner, coming down like a blind."""
    whole = banner.picture
    part = Canvas(whole.width, min(1 + int(3 * passed * whole.height), whole.height))
    part.rows = whole.rows[: part.height]
    return Sprite(banner.offset, part)


def _opened(banner: Sprite, passed: float) -> Sprite:
    """The banner, spreading from its middle."""
    whole = banner.picture
    inset = max(round(whole.width / 2 * (1 - 6 * passed)), 0)
    part = Canvas(whole.width - 2 * inset, whole.height)
    part.rows = [row[inset : inset + part.width] for row in whole.rows]
    return Sprite(banner.offset + Offset(inset, 0), part)


def _shower(stage: Stage, passed: float) -> list[Sprite]:
    """Confetti. The same seed in every frame keeps each piece on its own path."""
    width = stage.layout.size.width
    shapes = "*+o" if stage.ascii_only else "♠♥♦♣"
    random = Random(0)
    sprites = []
    for _ in range(min(width // 2, _MOST_CONFETTI)):
        start = random.randrange(width)
        delay = random.random()
        pace = 1.6 + random.random()
        drift = random.uniform(-6, 6)
        shape = random.choice(shapes)
        colour = random.choice(("gold", "sky", "alarm", "good"))
        fallen = pace * passed - 0.8 * delay
        if 0 <= fallen < 1:
            piece = Canvas(1, 1)
            piece.write(0, 0, shape, f"bold {colour}")
            at = Offset(
                round(start + drift * fallen), 1 + int(fallen * (stage.layout.message.y - 1))
            )
            sprites.append(Sprite(at, piece))
    return sprites


def _cascade(stage: Stage, passed: float) -> list[Sprite]:
    """Cards thrown up from the foot of the table, which fall back."""
    width, height = stage.layout.size
    size = stage.layout.card
    random = Random(1)
    sprites = []
    for number, card in enumerate(random.sample(PACK, _CARDS_THROWN)):
        landing = random.randrange(width - size.width)
        peak = random.uniform(0.6, 1)
        flown = 2.5 * passed - number / 10.5
        if 0 <= flown < 1:
            x = width / 2 + (landing - width / 2) * flown
            y = height * (1 - 4 * peak * flown * (1 - flown))
            sprites.append(card_sprite(card, Region(round(x), round(y), *size), stage.ascii_only))
    return sprites
