import pytest

from tests.support.monkey import run_monkey


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_short_run_of_the_monkey(seed, monkeypatch):
    visits = await run_monkey(seed, 500, monkeypatch, screens=4)
    assert len(visits) >= 4
