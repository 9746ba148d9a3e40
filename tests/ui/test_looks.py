from itertools import combinations

import pytest
from rich.color import ColorSystem
from rich.terminal_theme import DEFAULT_TERMINAL_THEME
from textual.geometry import Size

from spite_tui.play.record import Match, Record, Setup
from spite_tui.rules.house_rules import STANDARD
from spite_tui.ui.board import Board
from spite_tui.ui.screens.table import TableScreen
from spite_tui.ui.widgets.bars import Well
from spite_tui.ui.widgets.faces import Mark
from spite_tui.words.glyphs import as_ascii
from tests.support.playouts import bot_game, stored
from tests.support.positions import position
from tests.support.sitting import Sitter, drawn_game, new_app, sitting

MIDGAME = """
    payoff: T 2 3 4 5 6 7 8 9 J Q
    hand: 2 4c 4d 5c Kd
    sides: 6d 6 8 8h 9 | Ac 3 4h | Qh | J Jd Jc
    their payoff: Td 2 3 4 5 6 7 8
    their hand: 2 3 4
    their sides: | | 7 8d 8c 8 9h 9d Tc Th T Jh Qc Q
"""
DEEP = "sides: " + " ".join(["2d 9c Th Q 7h"] * 5) + " | 3"
SNAPSHOTS = {
    "80x24": (f"center: 8 4 2 {MIDGAME}", {}, (80, 24), []),
    "120x36": (f"center: 8 4 2 {MIDGAME}", {}, (120, 36), ["k"]),
    "25-deep-80x24": (f"center: 8 4 2 {MIDGAME} {DEEP}", {}, (80, 24), ["enter"]),
    "25-deep-120x36": (f"center: 8 4 2 {MIDGAME} {DEEP}", {}, (120, 36), []),
    "four-stacks-80x24": (f"center: 8 4 - 9 {MIDGAME} aside: 2 3", {"recycle": "when-empty"}, (80, 24), []),
}


@pytest.mark.parametrize(("drawing", "rules", "size", "keys"), SNAPSHOTS.values(), ids=SNAPSHOTS)
def test_the_table(snap_compare, games, drawing, rules, size, keys):
    async def deal(pilot):
        pilot.app.go(TableScreen(drawn_game(position(drawing, **rules))))
        await Sitter(pilot).press(*keys)

    assert snap_compare(new_app(games), terminal_size=size, run_before=deal)


@pytest.mark.parametrize("stacks", [3, 4])
def test_at_every_size_everything_fits_and_nothing_overlaps(stacks):
    board = Board(stacks)
    for width in (80, 95, 96, 120, 126, 160, 300):
        for height in range(24, 70):
            places = [at for widget, at in board.places(Size(width, height)).items() if not isinstance(widget, Well)]
            assert all(place and place in Size(width, height).region for place in places)
            assert not any(one.overlaps(other) for one, other in combinations(places, 2))
            assert board.layout.notes.width >= 22


def test_playable_cursor_lifted_and_target_differ_by_shape_in_ascii_too():
    marks = Mark.PLAIN, Mark.PLAYABLE, Mark.CURSOR, Mark.LIFTED, Mark.TARGET
    assert len({as_ascii(mark.frame) for mark in marks}) == len(marks)


async def tour(sitter):
    """Stops at every kind of page."""
    for label in ("New game", "History", "Statistics", "Settings", "Rules and keys"):
        await sitter.click(label)
        yield
        await sitter.press("escape")
    yield
    for keys in (["enter"], ["space"], ["enter"], ["escape", "h"], ["s"], ["s", "m"]):
        await sitter.press(*keys)
        yield
    sitter.app.play(sitter.app.games.load(1))
    await sitter.settle()
    yield
    await sitter.pick("Review")
    await sitter.until(lambda: "Chance of winning" in sitter.text)
    for keys in ([], ["enter"], ["down"]):
        await sitter.press(*keys)
        yield


@pytest.fixture
def _played(games):
    stored(games, bot_game("review", ("beginner", "casual"), STANDARD))
    midgame = bot_game("midgame", rules=STANDARD)
    stored(games, Record(Setup.hot_seat("Zoë", "Sam"), "midgame", midgame.actions[:70], Match(25)))


@pytest.mark.usefixtures("_played")
@pytest.mark.parametrize("size", [(80, 24), (170, 54)])
async def test_with_ascii_cards_nothing_outside_ascii_is_drawn_but_names(size):
    async with sitting(size=size, ascii_cards=True) as sitter:
        async for _ in tour(sitter):
            assert {character for character in sitter.text if not character.isascii()} <= {"ë"}


def luminance(colour, sixteen):
    red, green, blue = (colour.downgrade(ColorSystem.STANDARD) if sixteen else colour).get_truecolor(
        DEFAULT_TERMINAL_THEME
    )
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294 for part in (red, green, blue)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.usefixtures("_played")
@pytest.mark.parametrize(("theme", "sixteen"), [("dark", False), ("light", False), ("dark", True), ("light", True)])
async def test_every_letter_and_figure_stands_out_from_its_ground(theme, sixteen, monkeypatch):
    if sixteen:
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.delenv("COLORTERM")
    async with sitting(theme=theme) as sitter:
        assert (sitter.app.palette != theme) == sixteen
        faint = set()
        async for _ in tour(sitter):
            for widget, place in sitter.page._places.items():
                for text, style, _ in (segment for y in range(place.height) for segment in widget.render_line(y)):
                    dark, light = sorted(luminance(colour, sixteen) for colour in (style.color, style.bgcolor))
                    if light / dark < 3 and any(map(str.isalnum, text)):
                        faint.add((text, str(style)))
        assert faint == set()
