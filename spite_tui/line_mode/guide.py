"""What `help` says at a table."""

from collections.abc import Iterator

from spite_tui.line_mode.moves import example_discard
from spite_tui.words.commands import Keys


def guide(keys: Keys, *, hosted: bool) -> Iterator[str]:
    key = keys.of
    yield "Type one command a line. Be first to play all your payoff cards. For more, type rules."
    yield f"To play from your hand, type the rank: 7, 10, {key['queen']} or queen."
    yield f"For a wild card, type {key['wild']}. You can add what it stands for: {key['wild']} 7."
    yield f"To play your payoff card, type {key['payoff']}."
    yield f"To play from a side stack, type its key: {keys.sides}."
    yield (
        f"To end your turn, discard. {example_discard(keys)} puts a 9 on your 2nd side stack. "
        "So does discard 9 2."
    )
    yield (
        "To hear everything, type table. "
        "For one part: hand, center, payoff, sides, side 2, others, stacks or stock."
    )
    yield "For one player, type look and the name."
    yield (
        "You can also ask: moves, last, log, score, who. "
        "To hear the last answer once more, type again."
    )
    yield "Type hint for advice, and then yes to make that move."
    yield "The rest: undo, redo, resign, help and quit. After a game: next, replay and review."
    if hosted:
        yield "To chat, type say and your words. To hear all that was said, type chat."
        yield "A move typed early waits for your turn. cancel drops it, and withdraws a next."
