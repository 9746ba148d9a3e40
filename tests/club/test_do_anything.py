import pytest

from tests.support.club_do_anything import do_anything_in_a_club


@pytest.mark.parametrize("seed", [0, 1])
async def test_nothing_fails_or_leaks_and_every_result_and_line_reaches_its_members(
    seed, monkeypatch
):
    done = await do_anything_in_a_club(seed, 90, monkeypatch)
    assert done["play_turn"] and done["lines"] and done["turns told"], done
