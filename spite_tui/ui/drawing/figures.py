"""Big ranks and words, in blocks. A cell is two pixels high, and in the narrow font two wide."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import Literal

# The last two are for ASCII. The solid font is the narrow one with a whole cell to each pixel.
Font = Literal["narrow", "small", "medium", "large", "strokes", "solid"]

# Each figure is drawn under its name. T is the 10, and * the joker.
_DRAWINGS: dict[Font, str] = {
    # Its other figures are the small font's.
    "narrow": """
        T      Q      *
        #.#### #####. ..##..
        #.#..# #...#. ######
        #.#..# #.#.#. .####.
        #.#..# #####. .#..#.
        #.#### ...### #....#
    """,
    "small": """
        A   2   3   4   5   6   7   8   9   T     J   Q    K   *
        ### ### ### #.# ### ### ### ### ### #.### ..# ###. #.# ..#..
        #.# ..# ..# #.# #.. #.. ..# #.# #.# #.#.# ..# #.#. #.# #####
        ### ### .## ### ### ### .#. ### ### #.#.# ..# #.#. ##. .###.
        #.# #.. ..# ..# ..# #.# .#. #.# ..# #.#.# #.# ###. #.# .#.#.
        #.# ### ### ..# ### ### .#. ### ### #.### ### ..## #.# #...#

        C   D   E   H   I L   M     N    O   R   S   U   W     Y   t   ! _ P
        ### ##. ### #.# # #.. #...# #..# ### ### ### #.# #...# #.# ### # . ###
        #.. #.# #.. #.# # #.. ##.## ##.# #.# #.# #.. #.# #...# #.# .#. # . #.#
        #.. #.# ##. ### # #.. #.#.# #.## #.# ##. ### #.# #.#.# ### .#. # . ###
        #.. #.# #.. #.# # #.. #...# #..# #.# #.# ..# #.# ##.## .#. .#. . . #..
        ### ##. ### #.# # ### #...# #..# ### #.# ### ### #...# .#. .#. # . #..
    """,
    "medium": """
        A     2     3     4     5     6     7     8     9     T       J     Q     K     *
        .###. .###. .###. ...#. ##### .###. ##### .###. .###. .#..##. ..### .###. #...# ...#...
        #...# #...# #...# ..##. #.... #.... ....# #...# #...# ##.#..# ...#. #...# #..#. ...#...
        #...# ....# ....# .#.#. ####. #.... ...#. #...# #...# .#.#..# ...#. #...# #.#.. #######
        ##### ...#. ..##. #..#. ....# ####. ..#.. .###. .#### .#.#..# ...#. #...# ##... .#####.
        #...# ..#.. ....# ##### ....# #...# ..#.. #...# ....# .#.#..# ...#. #.#.# #.#.. ..###..
        #...# .#... #...# ...#. #...# #...# ..#.. #...# ....# .#.#..# #..#. #..#. #..#. .##.##.
        #...# ##### .###. ...#. .###. .###. ..#.. .###. .###. .#..##. .##.. .##.# #...# .#...#.
    """,
    "large": """
        A       2       3       4       5       6       7       8       9
        ..###.. .#####. .#####. ...###. ####### .#####. ####### .#####. .#####.
        .##.##. ##...## ##...## ..####. ##..... ##...## .....## ##...## ##...##
        ##...## .....## .....## .##.##. ##..... ##..... ....##. ##...## ##...##
        ##...## ....##. .....## ##..##. ######. ##..... ....##. ##...## ##...##
        ##...## ...##.. ..####. ##..##. .....## ######. ...##.. .#####. .######
        ####### ..##... .....## ####### .....## ##...## ...##.. ##...## .....##
        ##...## .##.... .....## ....##. .....## ##...## ..##... ##...## .....##
        ##...## ##..... ##...## ....##. ##...## ##...## ..##... ##...## ##...##
        ##...## ####### .#####. ....##. .#####. .#####. ..##... .#####. .#####.

        T         J       Q       K       *
        ##..####. ..##### .#####. ##...## ....#....
        ##.##..## ....##. ##...## ##..##. ....#....
        ##.##..## ....##. ##...## ##.##.. ...###...
        ##.##..## ....##. ##...## ####... #########
        ##.##..## ....##. ##...## ###.... .#######.
        ##.##..## ....##. ##...## ####... ..#####..
        ##.##..## ##..##. ##.#.## ##.##.. ..#####..
        ##.##..## ##..##. ##..##. ##..##. .###.###.
        ##..####. .####.. .###.## ##...## .#.....#.
    """,
    "strokes": r"""
        A   2   3   4   5   6   7   8   9   T     J   Q    K   *
        ._. ._. ___ ./| .__ ._. __. ._. ._. ..._. ... ._.. ... ...
        /_\ ._) ._/ /_| |_. /_. ../ (_) (_) |./.\ ..| /.\. |_/ \|/
        |.| /__ __) ..| __) (_) ./. (_) ._/ |.\_/ \_| \_X. |.\ /|\
    """,
}
# T names the 10, and a space cannot name anything.
_LETTER_NAMES = {"T": "t", " ": "_"}
# In the order of the binary numbers that a cell's pixels spell, from top left to bottom right.
_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"


@cache
def _figures(font: Font) -> dict[str, tuple[str, ...]]:
    figures: dict[str, tuple[str, ...]] = {}
    for paragraph in _DRAWINGS[font].strip().split("\n\n"):
        names, *rows = (line.split() for line in paragraph.splitlines())
        figures.update(zip(names, zip(*rows, strict=True), strict=True))
    return figures


def pixels_high(font: Font) -> int:
    """In halves of a cell."""
    if font in ("strokes", "solid"):
        return 2 * len(figure("A", font))
    return len(_pixels("A", font))


@cache
def figure(
    name: str, font: Font, *, lowered: bool = False, shifted: bool = False
) -> tuple[str, ...]:
    """The rows of cells for a figure. It starts half a cell down or along, if asked to."""
    if font == "strokes":
        return tuple(row.replace(".", " ") for row in _figures(font)[name])
    if font == "solid":
        return tuple(row.replace(".", " ").replace("#", "█") for row in _pixels(name, "narrow"))
    rows = _pixels(name, font)
    if shifted:
        rows = [f".{row}." for row in rows]
    if lowered:
        rows = ["." * len(rows[0]), *rows]
    return _in_blocks(rows)


def big_words(words: str, *, doubled: bool = False) -> tuple[str, ...]:
    """A few capitals in the small font, or at twice its size."""
    letters = [_figures("small")[_LETTER_NAMES.get(letter, letter)] for letter in words]
    rows = _widened([".".join(parts) for parts in zip(*letters, strict=True)])
    if doubled:
        rows = [row for row in _widened(rows) for _ in range(2)]
    return _in_blocks(rows)


def _pixels(name: str, font: Font) -> Sequence[str]:
    """A figure in quarters of a cell."""
    if font != "narrow":
        return _widened(_figures(font)[name])
    return _figures(font).get(name) or _pixels(name, "small")


def _widened(rows: Sequence[str]) -> list[str]:
    return [row.replace("#", "##").replace(".", "..") for row in rows]


def _in_blocks(rows: Sequence[str]) -> tuple[str, ...]:
    width = len(rows[0])
    bits = [row.replace("#", "1").replace(".", "0") for row in rows]
    lines = []
    for upper, lower in zip_longest(bits[::2], bits[1::2], fillvalue="0" * width):
        cells = (upper[x : x + 2] + lower[x : x + 2] for x in range(0, width, 2))
        lines.append("".join(_QUARTERS[int(cell, 2)] for cell in cells))
    return tuple(lines)
