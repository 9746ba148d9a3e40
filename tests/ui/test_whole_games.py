from itertools import product

import pytest

from spite_tui.bots.levels import choose
from spite_tui.play.record import Record, Setup
from spite_tui.ui.screens.result import ResultScreen
from spite_tui.words.cards import face
from tests.support.playouts import SHORT, last_state
from tests.support.seeing import asks_first, direct_keys, hand_on
from tests.support.sitting import sitting

BOT, HOT_SEAT = Setup.against("expert", "Ann", SHORT), Setup.hot_seat("Ann", "Sam", SHORT)
DEAL = "short 57"


async def by_arrows(sitter, view, move):
    table = sitter.page
    for _ in range(10):
        if table.selection.source(table.selection.cursor) != move.source:
            await sitter.press("right")
    await sitter.press("enter")
    for _ in range(8):
        if table.selection.target != move.target:
            await sitter.press("right")
    await sitter.press(*["enter"] * (1 + asks_first(view, move)))


async def by_direct_keys(sitter, view, move):
    await sitter.press(*direct_keys(view, move), *["y"] * asks_first(view, move))


async def by_mouse(sitter, view, move):
    if view.turn % 4 < 2:
        await sitter.click(move.source)
        await sitter.click(move.target)
    else:
        await sitter.drag(move.source, move.target)
    if asks_first(view, move):
        await sitter.click("yes, discard it")


async def by_hints(sitter, view, _):
    await sitter.press("h")
    assert "Hint: " in sitter.text
    await sitter.press(*["enter"] * (1 + asks_first(view, sitter.page.selection.hint)))


@pytest.mark.parametrize(
    ("way", "setup"), [*product((by_arrows, by_direct_keys, by_mouse), (BOT, HOT_SEAT)), (by_hints, BOT)]
)
async def test_a_whole_game_and_a_rematch(way, setup):
    async with sitting(Record(setup, DEAL)) as sitter:
        game, leaks = sitter.game, []

        def on_every_frame():
            if not game.view.outcome:
                leaks.extend(hand_on(sitter.lines, game.view) - set(map(face, game.view.hand)))

        sitter.app.post_display_hook = on_every_frame
        while await sitter.my_turn() or game.view.outcome is None:
            if game.behind_curtain:
                await (sitter.click("show my hand") if way is by_mouse else sitter.press("space"))
            view, made = game.view, len(game.record.actions)
            assert hand_on(sitter.lines, view) == set(map(face, view.hand))
            await way(sitter, view, choose("expert", view))
            assert len(game.record.actions) > made
        await sitter.until(lambda: isinstance(sitter.page, ResultScreen))
        del sitter.app.post_display_hook
        assert leaks == []
        assert f"Deal code: {DEAL}" in sitter.text
        saved = sitter.app.games.load(1)
        assert (last_state(saved).outcome, bool(saved.hints)) == (game.view.outcome, way is by_hints)
        await (sitter.click("Rematch") if way is by_mouse else sitter.press("enter"))
        assert (sitter.game.record.id, sitter.game.record.setup) == (2, setup)
