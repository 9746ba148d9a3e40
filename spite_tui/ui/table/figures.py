"""Big ranks and words, in half blocks. A cell is two pixels, one above the other."""

from functools import cache
from itertools import zip_longest
from typing import Literal

Font = Literal["small", "medium", "large", "ascii"]

# Each figure is drawn under its name. T is the 10, and * the joker.
_DRAWINGS: dict[Font, str] = {
    "small": """
        A   2   3   4   5   6   7   8   9   T     J   Q    K   *     C   D   E   H   I L   M     N    O   R   S   U   W     Y   t   ! _ P
        ### ### ### #.# ### ### ### ### ### #.### ..# ###. #.# ..#.. ### ##. ### #.# # #.. #...# #..# ### ### ### #.# #...# #.# ### # . ###
        #.# ..# ..# #.# #.. #.. ..# #.# #.# #.#.# ..# #.#. #.# ##### #.. #.# #.. #.# # #.. ##.## ##.# #.# #.# #.. #.# #...# #.# .#. # . #.#
        ### ### .## ### ### ### .#. ### ### #.#.# ..# #.#. ##. .###. #.. #.# ##. ### # #.. #.#.# #.## #.# ##. ### #.# #.#.# ### .#. # . ###
        #.# #.. ..# ..# ..# #.# .#. #.# ..# #.#.# #.# ###. #.# .#.#. #.. #.# #.. #.# # #.. #...# #..# #.# #.# ..# #.# ##.## .#. .#. . . #..
        #.# ### ### ..# ### ### .#. ### ### #.### ### ..## #.# #...# ### ##. ### #.# # ### #...# #..# ### #.# ### ### #...# .#. .#. # . #..
    """,  # noqa: E501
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
        A       2       3       4       5       6       7       8       9       T         J       Q       K       *
        ..###.. .#####. .#####. ...###. ####### .#####. ####### .#####. .#####. ##..####. ..##### .#####. ##...## ....#....
        .##.##. ##...## ##...## ..####. ##..... ##...## .....## ##...## ##...## ##.##..## ....##. ##...## ##..##. ....#....
        ##...## .....## .....## .##.##. ##..... ##..... ....##. ##...## ##...## ##.##..## ....##. ##...## ##.##.. ...###...
        ##...## ....##. .....## ##..##. ######. ##..... ....##. ##...## ##...## ##.##..## ....##. ##...## ####... #########
        ##...## ...##.. ..####. ##..##. .....## ######. ...##.. .#####. .###### ##.##..## ....##. ##...## ###.... .#######.
        ####### ..##... .....## ####### .....## ##...## ...##.. ##...## .....## ##.##..## ....##. ##...## ####... ..#####..
        ##...## .##.... .....## ....##. .....## ##...## ..##... ##...## .....## ##.##..## ##..##. ##.#.## ##.##.. ..#####..
        ##...## ##..... ##...## ....##. ##...## ##...## ..##... ##...## ##...## ##.##..## ##..##. ##..##. ##..##. .###.###.
        ##...## ####### .#####. ....##. .#####. .#####. ..##... .#####. .#####. ##..####. .####.. .###.## ##...## .#.....#.
    """,
    "ascii": r"""
        A   2   3   4   5   6   7   8   9   T     J   Q    K   *
        ._. ._. ._. ... ._. ._. __. ._. ._. ..._. ... ._.. ... ...
        /_\ ._) ._) |_| |_. /_. ../ (_) (_) |./.\ ..| /.\. |_/ \|/
        |.| /__ ._) ..| ._) (_) ./. (_) ._/ |.\_/ \_| \_X. |.\ /|\
    """,
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@cache
def _figures(font: Font) -> dict[str, tuple[str, ...]]:
    names, *rows = (line.split() for line in _DRAWINGS[font].strip().splitlines())
    return dict(zip(names, zip(*rows, strict=True), strict=True))


def pixels_high(font: Font) -> int:
    return len(_figures(font)["A"]) * (2 if font == "ascii" else 1)


@cache
def figure(name: str, font: Font, *, lowered: bool = False) -> tuple[str, ...]:
    """The rows of cells for a figure, starting half a cell down if `lowered`."""
    rows = _figures(font)[name]
    if font == "ascii":
        return tuple(row.replace(".", " ") for row in rows)
    return _in_half_blocks(["." * len(rows[0])] * lowered + list(rows))


def big_words(words: str, *, doubled: bool = False) -> tuple[str, ...]:
    """A few capitals in the small font, or at twice its size."""
    letters = [_figures("small")[{"T": "t", " ": "_"}.get(letter, letter)] for letter in words]
    rows = [".".join(parts) for parts in zip(*letters, strict=True)]
    return _in_half_blocks(
        [row.replace("#", "##").replace(".", "..") for row in rows for _ in "12"]
        if doubled
        else rows
    )


def _in_half_blocks(rows: list[str]) -> tuple[str, ...]:
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue="." * len(rows[0]))
    return tuple(
        "".join(_HALVES[a + b] for a, b in zip(upper, lower, strict=True)) for upper, lower in pairs
    )
