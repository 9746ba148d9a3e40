"""The end of a game on the table: a shower for a win, a cascade of cards for a match, and a curtain for a loss."""

from enum import Enum
from functools import partial
from random import Random

from textual.geometry import Offset, Region

from spite_tui.play.updates import Update
from spite_tui.rules.cards import PACK
from spite_tui.ui.table.board import Scene
from spite_tui.ui.table.canvas import Canvas, Sprite
from spite_tui.ui.table.figures import big_words
from spite_tui.ui.table.motion import Beat, Stage, card_sprite


class Verdict(Enum):
    """How it ended for whoever is looking: the headline, its colour, and the colour behind it."""

    MATCH_WON = "MATCH WON!", "black", "select"
    WON = "YOU WIN!", "gold", "rail"
    WINNER = "WINNER!", "gold", "rail"
    DRAWN = "A DRAW", "soft", "rail"
    LOST = "YOU LOSE", "trim", "back"
    MATCH_LOST = "MATCH LOST", "trim", "back"

    @classmethod
    def of(cls, update: Update) -> "Verdict":
        assert update.view.outcome
        winner, you = update.view.outcome.winner, update.voice.you
        match_is_over = update.match is not None and update.match.winner is not None
        if winner is None:
            return cls.DRAWN
        if winner == you or (you is None and winner in update.setup.people):
            return cls.MATCH_WON if match_is_over else cls.WINNER if you is None else cls.WON
        return cls.MATCH_LOST if match_is_over else cls.LOST

    def rows(self, width: int, *, plain: bool) -> tuple[str, ...]:
        """The headline, as large as fits."""
        words = self.value[0]
        if plain:
            return (" ".join(words),)
        doubled = big_words(words, doubled=True)
        return doubled if len(doubled[0]) + 8 <= width else big_words(words)


def finale(stage: Stage, scene: Scene, verdict: Verdict) -> Beat:
    seconds = {Verdict.MATCH_WON: 12, Verdict.WON: 8, Verdict.WINNER: 8}.get(verdict, 5) * max(
        stage.flight, 0.15
    )
    return Beat(seconds, scene, partial(_frame, stage, verdict, _banner(stage, verdict)))


def _banner(stage: Stage, verdict: Verdict) -> Sprite:
    well, (_, colour, ground) = stage.layout.well, verdict.value
    rows = verdict.rows(well.width if well.height > 6 else 0, plain=stage.plain)
    banner = Canvas(*well.size)
    banner.fill(well.reset_offset, f"text on {ground}")
    for y, row in enumerate(rows, (well.height - len(rows) + 1) // 2):
        banner.centre(y, row, f"bold {colour} on {ground}")
    return Sprite(well.offset, banner)


def _frame(stage: Stage, verdict: Verdict, banner: Sprite, passed: float) -> list[Sprite]:
    if verdict == Verdict.MATCH_WON:
        return [*_cascade(stage, passed), _opened(banner, passed), *_shower(stage, passed)]
    if verdict in (Verdict.WON, Verdict.WINNER):
        return [_opened(banner, passed), *_shower(stage, passed)]
    # It comes down like a blind.
    lowered = Canvas(
        banner.picture.width,
        min(1 + int(3 * passed * banner.picture.height), banner.picture.height),
    )
    lowered.rows = banner.picture.rows[: lowered.height]
    return [Sprite(banner.offset, lowered)]


def _opened(banner: Sprite, passed: float) -> Sprite:
    """The banner, spreading from its middle."""
    inset = max(round(banner.picture.width / 2 * (1 - 6 * passed)), 0)
    part = Canvas(banner.picture.width - 2 * inset, banner.picture.height)
    part.rows = [row[inset : inset + part.width] for row in banner.picture.rows]
    return Sprite(banner.offset + Offset(inset, 0), part)


def _shower(stage: Stage, passed: float) -> list[Sprite]:
    (width, height), random, sprites = stage.layout.size, Random(0), []
    for _ in range(min(width // 2, 60)):
        x, delay, pace, drift = (
            random.randrange(width),
            random.random(),
            1.6 + random.random(),
            random.uniform(-6, 6),
        )
        piece = Canvas(1, 1)
        piece.write(
            0,
            0,
            random.choice("*+o" if stage.plain else "♠♥♦♣"),
            f"bold {random.choice(('gold', 'sky', 'alarm', 'good'))}",
        )
        fallen = pace * passed - 0.8 * delay
        if 0 <= fallen < 1:
            sprites.append(
                Sprite(Offset(round(x + drift * fallen), 1 + int(fallen * (height - 4))), piece)
            )
    return sprites


def _cascade(stage: Stage, passed: float) -> list[Sprite]:
    """Cards thrown up from the foot of the table, which fall back."""
    (width, height), card, random, sprites = (
        stage.layout.size,
        stage.layout.stock.size,
        Random(1),
        [],
    )
    for number, thrown in enumerate(random.sample(PACK, 16)):
        landing, peak, flown = (
            random.randrange(width - card.width),
            random.uniform(0.6, 1),
            2.5 * passed - number / 10.5,
        )
        if 0 <= flown < 1:
            x, y = (
                width / 2 + (landing - width / 2) * flown,
                height * (1 - 4 * peak * flown * (1 - flown)),
            )
            sprites.append(card_sprite(thrown, Region(round(x), round(y), *card), stage.plain))
    return sprites
