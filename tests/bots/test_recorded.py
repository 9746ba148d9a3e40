import pytest

from spite_tui.bots.levels import ARENA_LEVELS
from tests.bots.recorded import TABLES, moves_of, recorded


@pytest.mark.parametrize("level", ARENA_LEVELS)
def test_a_level_makes_its_recorded_moves(level):
    assert {table: moves_of(level, table) for table in TABLES} == recorded()[level]
