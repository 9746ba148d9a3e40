import pytest

from spite_tui.bots.levels import choose
from spite_tui.coach.course.lesson import TASKS, Lesson
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.rules.events import Drew
from spite_tui.rules.presets import preset_rules
from spite_tui.words.cards import face
from tests.support.playouts import last_state
from tests.support.seeing import asks_first, direct_keys, hand_on
from tests.support.sitting import sitting
from tests.support.tables import seated

DEAL = "short 57"


async def by_arrows(sitter, view, move):
    table = sitter.screen
    steps = table.selection.origins
    distance = steps.index(table.selection.origin(move.source)) - steps.index(
        table.selection.cursor
    )
    await sitter.press(*["right"] * (distance % len(steps)), "enter")
    targets, aimed = table.selection.targets, table.selection.target
    distance = targets.index(move.target) - (targets.index(aimed) if aimed else -1)
    await sitter.press(*["right"] * distance, *["enter"] * (1 + asks_first(view, move)))


async def by_direct_keys(sitter, view, move):
    await sitter.press(*direct_keys(view, move), *["y"] * asks_first(view, move))


async def by_mouse(sitter, view, move):
    if view.turn % 4 < 2 and not move.is_discard:
        await sitter.click(move.source)
        await sitter.click(move.target)
    else:
        await sitter.drag(move.source, move.target)
    if asks_first(view, move):
        await sitter.click("yes, discard it")


async def by_hints(sitter, view, _):
    await sitter.press("h")
    assert "Hint: " in sitter.text
    await sitter.press(*["enter"] * (1 + asks_first(view, sitter.screen.selection.hint[0])))


@pytest.mark.parametrize(
    ("way", "who"),
    [
        (by_arrows, ("Ann", "expert")),
        (by_direct_keys, ("Ann", "casual", "Sam", "casual")),
        (by_mouse, ("Ann", "Sam")),
        (by_hints, ("expert", "Ann", "casual")),
    ],
)
async def test_a_whole_game_and_a_rematch(way, who):
    setup = seated(*who, rules=preset_rules("standard", len(who), [("payoff-size", 5)]))
    async with sitting(Record(setup, DEAL)) as sitter:
        while await sitter.my_turn() or not sitter.update.over:
            if sitter.update.curtain_for is not None:
                assert hand_on(sitter.lines, sitter.update.view) == set()
                await (sitter.click("show my hand") if way is by_mouse else sitter.press("g"))
            view, made = sitter.update.view, len(sitter.made)
            assert hand_on(sitter.lines, view) == set(map(face, view.hand))
            await way(sitter, view, choose("expert", view))
            assert len(sitter.made) > made
        await sitter.until(f"Deal code: {DEAL}")
        saved = sitter.games.load(1)
        assert (last_state(saved).outcome, bool(saved.hinted)) == (
            sitter.update.view.outcome,
            way is by_hints,
        )
        await (sitter.click("Rematch") if way is by_mouse else sitter.press("enter"))
        await sitter.until(lambda: not sitter.update.over)
        assert (sitter.table.record.id, sitter.table.record.setup) == (2, setup)


@pytest.mark.parametrize("way", [by_direct_keys, by_mouse])
async def test_the_lesson_shows_each_step_whole_and_keeps_its_instruction_up(way):
    async with sitting(Table(Record(Lesson.setup, practice=True), exercise=Lesson())) as sitter:
        await sitter.press("d", "7", "z")
        assert "follow the lesson" in sitter.text
        await sitter.press("left", "left", "left", "left", "left", "enter")
        assert ("Start a stack" in sitter.text, sitter.screen.selection.lifted is not None) == (
            True,
            True,
        )
        await sitter.press("escape")
        for task in TASKS:
            await sitter.my_turn()
            notes = sitter.screen.board.layout.notes
            assert task.point in " ".join(
                " ".join(sitter.lines[y][notes.x :] for y in notes.line_range).split()
            )
            await way(sitter, sitter.update.view, task.moves(sitter.update.view)[-1])
        await sitter.until("Lesson complete")
        await sitter.press("escape")
        assert "Lesson complete" not in sitter.words, "only its result has said that"
        assert Drew(0, 5, refill=True) in sitter.update.log
        assert sitter.games.summaries() == []
