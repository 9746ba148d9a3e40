"""Plays real games in the app and saves what it shows. Run it with `make screenshots`."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from screenshots.drawing import svg
from spite_tui.bots.roster import LEVELS
from spite_tui.play.game import history
from spite_tui.play.seats import Match
from spite_tui.rules.actions import Payoff
from spite_tui.rules.events import StackFinished
from spite_tui.rules.presets import preset_rules
from spite_tui.rules.reducer import events_of
from spite_tui.storage.folders import database_file
from spite_tui.storage.games import SavedGames
from spite_tui.ui.table import board_screen
from tests.support.playouts import bot_game, stored
from tests.support.seeing import asks_first, direct_keys
from tests.support.sitting import sitting
from tests.support.tables import seated

COMMON = (100, 30)
LARGE = (140, 40)
UPRIGHT = (44, 36)
FRAME = 1 / 25
PLAYED = 8
LONGEST_RATING = 900  # seconds


def save(name, *frames):
    Path(__file__).with_name(f"{name}.svg").write_text(svg(frames), encoding="utf-8")


def still(sitter, name):
    save(name, (sitter.strips, 1))


def game_against(code, *levels):
    rules = preset_rules("standard", 1 + len(levels))
    game = bot_game(code, ("expert", *levels), rules)
    return replace(game, setup=seated("You", *levels, rules=rules))


def good_turn(game):
    """The game stopped before a first seat's turn with plenty to see, and that turn's moves."""
    steps = history(game)
    movers = [step.state.to_move for step in steps]

    def end_of_turn(start):
        return next((later for later in range(start, len(steps)) if movers[later] != 0), start)

    def interest(start):
        end = end_of_turn(start)
        state = steps[start].state
        moves = game.actions[start:end]
        events = events_of(steps[start + 1 : end + 1])
        finishes = any(isinstance(event, StackFinished) for event in events)
        payoffs = min(sum(move.source == Payoff() for move in moves), 2)
        stacks = sum(min(len(side), 3) for player in state.players for side in player.sides)
        return 4 <= len(moves) <= 9, payoffs + finishes, stacks + 3 * sum(map(bool, state.center))

    starts = [at for at in range(1, len(game.actions)) if movers[at - 1] != 0 and movers[at] == 0]
    start = max(starts, key=interest)
    return replace(game, actions=game.actions[:start]), game.actions[start : end_of_turn(start)]


def before_a_good_turn(code, *levels):
    game, _ = good_turn(game_against(code, *levels))
    return game


async def film(sitter, moves):
    """The moves as they look at normal speed, on a clock that waits for each frame."""
    frames = [(sitter.strips, 1.5)]
    table = sitter.screen
    sitter.table.grace = 600
    with patch.object(board_screen, "monotonic", return_value=0.0) as clock:
        for move in moves:
            view = sitter.update.view
            await sitter.press(*direct_keys(view, move))
            if asks_first(view, move):
                await sitter.press("y")
            while table.in_motion:
                frames.append((sitter.strips, FRAME))
                clock.return_value += FRAME
                await asyncio.sleep(0.1)
            frames.append((sitter.strips, 0.6))
    return [*frames, (sitter.strips, 2)]


async def until_rated(sitter):
    """Ratings are worked out in the background, which can outlast a sitter's patience."""
    async with asyncio.timeout(LONGEST_RATING):
        while f"from {PLAYED} games" not in sitter.words:
            await asyncio.sleep(0.5)
    await sitter.settle()


async def main():
    games = SavedGames(database_file())
    for number in range(PLAYED):
        finished = stored(games, game_against(f"evening {number}", list(LEVELS)[number % 4]))
    before, moves = good_turn(game_against("picture", "master"))
    async with sitting(replace(before, match=Match(25)), COMMON, speed="normal") as sitter:
        save("turn", *await film(sitter, moves))
    async with sitting(before_a_good_turn("hint", "master"), LARGE) as sitter:
        await sitter.press("h")
        still(sitter, "hint")
    async with sitting(before_a_good_turn("small", "casual")) as sitter:
        await sitter.press("enter")
        still(sitter, "table-80x24")
    async with sitting(before_a_good_turn("upright", "casual"), UPRIGHT, touch=True) as sitter:
        still(sitter, "upright")
    family = before_a_good_turn("family", "casual", "expert", "master")
    async with sitting(family, LARGE) as sitter:
        still(sitter, "four-seats")
    hot_seat = replace(before_a_good_turn("two", "casual"), setup=seated("North", "South"))
    async with sitting(hot_seat) as sitter:
        still(sitter, "curtain")
    async with sitting(finished, COMMON) as sitter:
        await sitter.until("Deal code")
        await sitter.press("v")
        await sitter.until("Chance of winning")
        await sitter.press("down")
        still(sitter, "review")
    async with sitting(size=COMMON) as sitter:
        still(sitter, "menu")
        await sitter.pick("Statistics")
        await until_rated(sitter)
        still(sitter, "statistics")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["SPITE_HOME"]:
        os.environ.pop("NO_COLOR", None)
        os.environ["COLORTERM"] = "truecolor"
        asyncio.run(main())
