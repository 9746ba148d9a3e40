import re
from itertools import combinations

import pytest
from msgspec.structs import replace
from rich.color import Color
from rich.console import COLOR_SYSTEMS
from rich.terminal_theme import DEFAULT_TERMINAL_THEME
from textual.geometry import Size

from spite_tui.play.seats import Match
from spite_tui.rules.house_rules import STANDARD
from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.faces import Face, Mark, Painter
from spite_tui.ui.drawing.palette import PALETTES, palette_for
from spite_tui.ui.table.board import Board
from spite_tui.ui.table.stacks import draw_side_stack, fan
from spite_tui.words.glyphs import as_ascii
from tests.support.positions import position
from tests.support.sitting import Sitter, new_app, sitting
from tests.support.tables import seated, table_at
from tests.support.tour import store_some_games, tour

MIDGAME = """
    payoff: T 2 3 4 5 6 7 8 9 J Q
    hand: 2 4c 4d 5c Kd
    sides: 6d 6 8 8h 9 | Ac 3 4h | Qh | J Jd Jc
    their payoff: Td 2 3 4 5 6 7 8
    their hand: 2 3 4
    their sides: | | 7 8d 8c 8 9h 9d Tc Th T Jh Qc Q
"""
BLOCK = re.compile("[▀▄█▌▐▖-▟]")
DEEP = "sides: " + " ".join(["2d 9c Th Q 7h"] * 5) + " | 3"
FOUR = "center: 8 4 - 9 J; third payoff: Kj 2; third hand: 2; third sides: 3 4 | 5"
FOUR += "; fourth payoff: 6h 7 8"
GRANDMA = "Grandma Josephine Smith"
TWO_SEATS = ("Ann", "master")
FOUR_SEATS = ("Ann", "casual", "expert", "master")
SNAPSHOTS = {
    "80x24": (f"center: 8 4 2 {MIDGAME}", TWO_SEATS, {}, (80, 24), []),
    "120x30-king": (f"center: 8 4 2 {MIDGAME}", TWO_SEATS, {}, (120, 30), ["k"]),
    "80x24-deep": (f"center: 8 4 2 {MIDGAME} {DEEP}", TWO_SEATS, {}, (80, 24), ["enter"]),
    "80x24-four-seats": (
        f"{MIDGAME} {FOUR}; aside: 2 3",
        FOUR_SEATS,
        {"recycle": "when-empty", "packs": 4},
        (80, 24),
        [],
    ),
    "44x36": (f"center: 8 4 2 {MIDGAME}", TWO_SEATS, {}, (44, 36), ["enter"]),
    "44x36-four-seats": (f"{MIDGAME} {FOUR}", FOUR_SEATS, {"packs": 4}, (44, 36), []),
}


@pytest.mark.parametrize(
    ("drawing", "who", "rules", "size", "keys"), SNAPSHOTS.values(), ids=SNAPSHOTS
)
def test_the_table(snap_compare, games, drawing, who, rules, size, keys):
    async def press(pilot):
        await Sitter(pilot).settle()
        await Sitter(pilot).press(*keys)

    assert snap_compare(
        new_app(games, table_at(drawing, *who, **rules)), terminal_size=size, run_before=press
    )


WINDOWS = [
    *(Size(width, height) for width in (80, 93, 105, 120, 160, 240) for height in range(24, 71)),
    *(Size(width, height) for width in (44, 45, 47, 54, 64, 79) for height in range(36, 71)),
]


@pytest.mark.parametrize(("needs_notes", "touch"), [(False, False), (True, True)])
@pytest.mark.parametrize(("seats", "stacks"), [(2, 3), (2, 5), (3, 4), (4, 3), (4, 5)])
def test_at_every_size_everything_fits_and_nothing_overlaps(seats, stacks, needs_notes, touch):
    rules = replace(STANDARD, center_stacks=stacks, packs=4)
    board = Board(seated(*FOUR_SEATS[:seats], rules=rules), needs_notes=needs_notes)
    board.touch = touch
    for window in WINDOWS:
        _felt, *places = filter(None, board.places(window).values())
        assert all(place in window.region for place in places), window
        assert not any(one.overlaps(other) for one, other in combinations(places, 2)), window
        if needs_notes and (seats < 4 or window.height >= 38):
            assert board.layout.notes.height >= 3, window
        for seat in board.layout.far:
            assert all(card in seat.area for card in (seat.payoff, *seat.sides, *seat.hand)), window


@pytest.mark.parametrize(
    ("size", "said"),
    [
        ((100, 30), f"{GRANDMA}'s turn {GRANDMA}: 0, Sam: 0 (to 25) [Menu]"),
        ((80, 24), f"{GRANDMA}'s turn Grandma…th: 0, Sam: 0 (to 25) [Menu]"),
        ((44, 36), "Grandma Jos…th's turn 0-0 (to 25) [Menu]"),
    ],
)
async def test_the_top_bar_cuts_a_name_only_where_room_is_short(size, said):
    table = table_at("hand: A", GRANDMA, "Sam", match=Match(25))
    async with sitting(table, size) as sitter:
        assert " ".join(sitter.lines[0].split()).endswith(said)


def lines_of(drawing, column):
    stack = position(f"sides: {drawing}").players[0].sides[0]
    lying = fan(stack, column.region, Size(7, 5))
    return [" ".join(one.text for one in line) for line in lying.lines], lying.top.height


@pytest.mark.parametrize(
    ("drawing", "column", "lines", "top_rows"),
    [
        ("5", Size(6, 6), [], 5),
        ("5 6 7", Size(6, 6), ["7", "6"], 4),
        ("5 6 7 9 Q", Size(6, 6), ["Q 9 7", "6"], 4),
        ("2 3 4 5 6 7 8 9", Size(6, 6), ["+2 7 6", "5 4 3"], 4),
        ("5 6 7 9 Q", Size(6, 5), ["Q 9 7", "6"], 3),
        ("5", Size(4, 5), [], 4),
        ("5 6", Size(4, 5), ["6"], 3),
    ],
)
def test_buried_cards_share_lines_so_that_the_top_keeps_its_big_rank(
    drawing, column, lines, top_rows
):
    assert lines_of(drawing, column) == (lines, top_rows)


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_the_count_of_cards_set_aside_stays_inside_the_stock(size):
    table = table_at("aside: A 2 3 4 5 6 7 8 9 T J Q", recycle="when-empty", packs=4)
    async with sitting(table, size) as sitter:
        inside = sitter.screen.board.layout.stock.card.shrink((0, 1, 0, 1))
        rows = [sitter.lines[y][inside.x : inside.right].strip() for y in inside.line_range]
        assert rows[-2:] == ["12", "aside"]


def drawn_side_stack(drawing, column, *, ascii_only=False):
    stack = position(f"sides: {drawing}").players[0].sides[0]
    painter = Painter(Canvas(*column), ascii_only)
    draw_side_stack(painter, fan(stack, column.region, Size(9, 6)), Face(stack[-1]))
    return ["".join(text for text, _ in row) for row in painter.canvas.rows]


@pytest.mark.parametrize("column", [Size(4, 5), Size(6, 5), Size(6, 6)])
@pytest.mark.parametrize("buried", ["", "9", "9 T 2 T 4 T 6 T"])
def test_at_80x24_every_side_stack_shows_its_top_rank_in_large_type(column, buried):
    figures = set()
    for rank in "A23456789TJQK":
        rows = drawn_side_stack(f"{rank} {buried}", column)
        figure = tuple(filter(BLOCK.search, rows))
        assert len(figure) == 3, rows
        figures.add(figure)
    assert len(figures) == 13


def test_an_ascii_rank_is_solid_where_the_card_has_room():
    assert drawn_side_stack("3", Size(9, 7), ascii_only=True)[1:6] == [
        "  ██████ ",
        "      ██ ",
        "    ████ ",
        "      ██ ",
        "  ██████ ",
    ]


def test_every_mark_has_a_shape_of_its_own_in_ascii_too():
    assert len({as_ascii(mark.edges + mark.badge) for mark in Mark}) == len(Mark) == 7


@pytest.fixture
def _played(games):
    store_some_games(games)


@pytest.mark.usefixtures("_played")
async def test_with_ascii_cards_nothing_outside_ascii_is_drawn_but_names():
    async with sitting(size=(120, 40), ascii_cards=True) as sitter:
        async for _ in tour(sitter):
            assert {character for character in sitter.text if not character.isascii()} <= {"ë"}


def as_shown(colour, depth):
    return colour.downgrade(COLOR_SYSTEMS[depth]).get_truecolor(DEFAULT_TERMINAL_THEME)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_felt_stays_green_and_the_backs_red_in_256_colours(theme):
    shown = {
        name: as_shown(Color.parse(ink), "256")
        for name, ink in PALETTES[palette_for(theme, "256")].items()
    }
    for name in ("felt", "well"):
        assert shown[name].green > shown[name].red == shown[name].blue
    for name in ("back", "weave"):
        assert shown[name].red > shown[name].green == shown[name].blue


def luminance(colour, depth):
    red, green, blue = as_shown(colour, depth)
    linear = [
        ((part / 255 + 0.055) / 1.055) ** 2.4 if part > 10 else part / 3294
        for part in (red, green, blue)
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.usefixtures("_played")
@pytest.mark.parametrize("depth", ["truecolor", "standard"])
@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_every_letter_and_figure_stands_out_from_its_ground(theme, depth):
    async with sitting(theme=theme, depth=depth) as sitter:
        faint = set()
        async for _ in tour(sitter):
            # What lies behind a dialog is dimmed on purpose.
            front = next(
                (frame.region for frame in sitter.screen.query("#frame")), sitter.screen.region
            )
            for strip in sitter.strips[front.y : front.bottom]:
                for text, style, _ in strip.crop(front.x, front.right):
                    if any(map(str.isalnum, text)):
                        dark, light = sorted(
                            luminance(colour, depth) for colour in (style.color, style.bgcolor)
                        )
                        if light / dark < 3:
                            faint.add((text, str(style)))
        assert faint == set()
