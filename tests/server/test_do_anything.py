import pytest

from tests.support.do_anything import do_anything


@pytest.mark.parametrize("seed", [0, 1])
async def test_nobody_crashes_no_text_is_a_move_and_every_result_and_line_is_seen(
    seed, games, monkeypatch
):
    done = await do_anything(seed, 120, games, monkeypatch)
    assert done["results"] and done["end_chat"] and done["come"] > 2
