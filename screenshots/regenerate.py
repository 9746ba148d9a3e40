"""Plays real games in the app and saves what it shows. Run it with `make screenshots`."""

import asyncio
import os
import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from spite_tui.bots.levels import LEVELS
from spite_tui.coach.lines import Choices
from spite_tui.play.history import history
from spite_tui.play.record import Match, Setup
from spite_tui.rules.house_rules import STANDARD
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.words.names import YOU
from tests.support.playouts import bot_game, mover_view, stored
from tests.support.sitting import sitting

LARGE = 120, 36


def save(sitter, name):
    # Without the links to a web font, a picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}", "", sitter.app.export_screenshot(title="spite"), flags=re.S)
    Path(__file__).with_name(f"{name}.svg").write_text(picture, encoding="utf-8")


def midgame(code):
    """A game stopped where the first seat has plenty on the table and a run to its payoff card."""
    game = game_against(code, "master")
    states = [step.state for step in history(game)]

    def interest(at):
        state, view = states[at], mover_view(states[at])
        if state.to_move or states[at - 1].to_move == 0:
            return 0
        plan = Choices(view).best
        run = plan.pays_off and len(plan.plays) > 2
        return run * all(state.center) * sum(min(len(side), 4) for player in state.players for side in player.sides)

    return replace(game, actions=game.actions[: max(range(1, len(game.actions)), key=interest)])


def game_against(code, level):
    return replace(bot_game(code, ("expert", level), STANDARD), setup=Setup.against(level, YOU))


async def main():
    with closing(SavedGames(database_file())) as games:
        for number in range(32):
            finished = stored(games, game_against(f"evening {number}", list(LEVELS)[number % 4]))
    async with sitting(replace(midgame("picture"), match=Match(25)), LARGE) as sitter:
        save(sitter, "table")
        await sitter.press("h")
        save(sitter, "hint")
    async with sitting(midgame("small")) as sitter:
        await sitter.press("enter")
        save(sitter, "table-80x24")
    async with sitting(replace(midgame("two"), setup=Setup.hot_seat("North", "South")), LARGE) as sitter:
        save(sitter, "curtain")
    async with sitting(finished, LARGE) as sitter:
        await sitter.click("Review")
        await sitter.until(lambda: "Chance of winning" in sitter.text)
        save(sitter, "review")
    async with sitting(size=(100, 30)) as sitter:
        save(sitter, "menu")
        await sitter.pick("Statistics")
        save(sitter, "statistics")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["SPITE_HOME"]:
        os.environ.pop("NO_COLOR", None)
        os.environ["COLORTERM"] = "truecolor"
        asyncio.run(main())
