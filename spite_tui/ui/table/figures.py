"""Big ranks and words, in half blocks. A cell is two pixels, one above the other."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import Literal

Font = Literal["small", "medium", "large", "ascii"]

# Each figure is drawn under its name. T is the 10, and * the joker.
_DRAWINGS: dict[Font, str] = {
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
    "ascii": r"""
        A   2   3   4   5   6   7   8   9   T     J   Q    K   *
        ._. ._. ___ ./| .__ ._. __. ._. ._. ..._. ... ._.. ... ...
        /_\ ._) ._/ /_| |_. /_. ../ (_) (_) |./.\ ..| /.\. |_/ \|/
        |.| /__ __) ..| __) (_) ./. (_) ._/ |.\_/ \_| \_X. |.\ /|\
    """,
}
# T names the 10, and a space cannot name anything.
_LETTER_NAMES = {"T": "t", " ": "_"}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def _figures(font: Font) -> dict[str, tuple[str, ...]]:
    figures: dict[str, tuple[str, ...]] = {}
    for paragraph in _DRAWINGS[font].strip().split("\n\n"):
        names, *rows = (line.split() for line in paragraph.splitlines())
        figures.update(zip(names, zip(*rows, strict=True), strict=True))
    return figures


def pixels_high(font: Font) -> int:
    rows = len(_figures(font)["A"])
    if font == "ascii":
        # It is drawn in whole cells.
        return 2 * rows
    return rows


@cache
def figure(name: str, font: Font, *, lowered: bool = False) -> tuple[str, ...]:
    """The rows of cells for a figure, starting half a cell down if `lowered`."""
    rows = _figures(font)[name]
    if font == "ascii":
        return tuple(row.replace(".", " ") for row in rows)
    if lowered:
        rows = ("." * len(rows[0]), *rows)
    return _in_half_blocks(rows)


def big_words(words: str, *, doubled: bool = False) -> tuple[str, ...]:
    """A few capitals in the small font, or at twice its size."""
    letters = [_figures("small")[_LETTER_NAMES.get(letter, letter)] for letter in words]
    rows = [".".join(parts) for parts in zip(*letters, strict=True)]
    if doubled:
        rows = _doubled(rows)
    return _in_half_blocks(rows)


def _doubled(rows: Sequence[str]) -> list[str]:
    doubled = []
    for row in rows:
        wide = row.replace("#", "##").replace(".", "..")
        doubled += [wide, wide]
    return doubled


def _in_half_blocks(rows: Sequence[str]) -> tuple[str, ...]:
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue="." * len(rows[0])):
        cells = (_HALVES[above + below] for above, below in zip(upper, lower, strict=True))
        lines.append("".join(cells))
    return tuple(lines)
