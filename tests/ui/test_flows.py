"""Input stays in order around a flow: a worker that awaits screens."""

import asyncio

from spite_tui.ui.dialogs.choices import Choose, Confirm
from spite_tui.ui.dialogs.menu import Item
from tests.support.sitting import key_event, sitting


def numbers():
    return Choose("Which?", "", [Item(1, "a", "One"), Item(2, "b", "Two")])


async def test_a_burst_waits_for_each_screen_that_a_flow_is_about_to_push():
    async with sitting() as player:
        answers = []

        async def flow():
            for screen in (numbers(), Confirm("Sure?", "", "No", "Yes"), numbers()):
                await asyncio.sleep(0.05)
                answers.append(await player.app.push_screen_wait(screen))

        player.app.start_flow(flow)
        await player.press("b", "escape", "a")
        assert answers == [2, False, 1]


async def test_a_flow_can_let_input_through_while_it_waits_for_something_slow():
    async with sitting() as player:
        done = asyncio.Event()

        async def flow():
            with player.app.ordered_input.released():
                await done.wait()

        player.app.start_flow(flow)
        await player.send(key_event("?"))
        assert "Rules and keys" in player.lines[0]
        done.set()


async def test_a_flow_ends_when_its_screen_is_taken_away():
    async with sitting() as player:
        worker = player.app.start_flow(lambda: player.app.push_screen_wait(numbers()))
        await player.until("Which?")
        player.app.pop_screen()
        await player.until(lambda: worker.is_finished)
        assert worker.is_cancelled
