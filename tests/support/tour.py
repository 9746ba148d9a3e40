"""Walks through every screen. Each walk yields the name of a screen as it stops there."""

from msgspec.structs import replace

from spite_tui.play.record import daily_code
from spite_tui.play.seats import Match, Seat
from spite_tui.rules.house_rules import STANDARD
from spite_tui.rules.presets import preset_rules
from tests.support.playouts import bot_game, stored
from tests.support.tables import seated

FINISHED = 1


def store_some_games(games):
    """A finished match game of four, today's deal, and a hot-seat game under way."""
    rules = preset_rules("standard", 4)
    four = bot_game("review", ("beginner",) * 4, replace(rules, payoff_size=5))
    seats = (Seat("Grandma Josephine"), *four.setup.seats[1:])
    stored(games, replace(four, setup=replace(four.setup, seats=seats), match=Match(25, seats=4)))
    stored(games, bot_game(daily_code()))
    two = bot_game("midgame", rules=STANDARD)
    stored(
        games, replace(two, setup=seated("Zoë", "Sam"), actions=two.actions[:70], match=Match(25))
    )


async def tour(sitter):
    """Every screen, from the start menu of a home in which `store_some_games` was called."""
    async for name in through_the_menus(sitter):
        yield name
    await sitter.press("c")
    assert "show my hand" in sitter.words
    yield "curtain"
    await sitter.press("g")
    for walk in (round_the_table, after_the_game):
        async for name in walk(sitter):
            yield name


async def through_the_menus(sitter):
    yield "start"
    # The keys to each page, and words on it that show that the walk has not lost its way.
    ways = {
        "New game": ("n", "Who sits down"),
        "More": ("nm", "New game: more"),
        "Today": ("t", "Streak"),
        "Host": ("f", "Host a game"),
        "Puzzles": ("p", "Next puzzle"),
        "Lessons": ("l", "Count the way"),
        "Idea": ("l1", "Position 1"),
        "History": ("h", "Standing"),
        "Statistics": ("s", "streak"),
        "Settings": ("o", "Bot level"),
        "Name": ("on", "Cancel"),
        "Keys": ("oe", "Play your payoff card"),
        "Help": ("?", "Lift a card"),
    }
    for name, (keys, words) in ways.items():
        await sitter.press(*keys)
        assert words in sitter.words, name
        yield name
        await sitter.press(*["escape"] * len(keys))
    await sitter.press("l", "l")
    assert "Lesson: step 1" in sitter.words
    yield "lesson"
    await sitter.press("m", "m", "p", "p")
    assert "YOUR TURN" in sitter.words
    yield "puzzle"
    await sitter.press("m", "m")


async def round_the_table(sitter):
    """From a table at which it is the player's turn."""
    yield "table"
    await sitter.press("enter")
    yield "lifted"
    await sitter.press("escape", "h")
    await sitter.until("Hint:")
    yield "hint"
    await sitter.press("escape", "m")
    yield "menu"
    await sitter.press("escape")
    for name, key in {
        "help": "h",
        "log": "l",
        "stacks": "s",
        "settings": "o",
        "resign": "r",
    }.items():
        await sitter.press("m", key)
        yield name
        await sitter.press("escape")


async def after_the_game(sitter):
    sitter.play(sitter.games.load(FINISHED))
    await sitter.until("Deal code")
    yield "result"
    await sitter.press("r", "down", "down", "right")
    yield "replay"
    await sitter.press("v")
    await sitter.until("Overview")
    yield "review"
    await sitter.press("down")
    yield "mistake"
    await sitter.press("enter")
    yield "mistake on the table"
