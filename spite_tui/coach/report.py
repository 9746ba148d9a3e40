"""A review in words, bars and JSON, for the screen and the command line alike."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from spite_tui.coach.review import Review
from spite_tui.rules.notation import format_action
from spite_tui.words.cards import counted
from spite_tui.words.news import result

COSTLIEST = 3
NO_CHART = "No chart: the chance of winning is given for two seats only."
UNITS = "Costs and luck are in payoff cards."
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def totals(review: Review, seat: int) -> str:
    count = len(review.mistakes(seat))
    mistakes = f"{counted(count, 'mistake')} costing {review.cost(seat):.1f}" if count else "no mistakes"
    return f"{mistakes}, luck {review.luck(seat):+.1f}"


def chart_title(name: str) -> str:
    return f"Chance of winning, turn by turn: {name}"


def chart(chances: Sequence[float], width: int, height: int) -> list[str]:
    """Columns as high as the chance, top row first."""
    edges = [len(chances) * column // width for column in range(width + 1)]
    columns = [fmean(chances[start : max(end, start + 1)]) for start, end in pairwise(edges)]
    return [
        "".join(_EIGHTHS[min(max(round(8 * (chance * height - row)), 0), 8)] for chance in columns)
        for row in reversed(range(height))
    ]


def scaled_chart(chances: Sequence[float], width: int) -> list[tuple[str, str]]:
    return list(zip(("100% ", "     ", " 50% ", "     ", "  0% "), chart(chances, width - 5, 5), strict=True))


def as_text(review: Review) -> list[str]:
    setup = review.game.setup
    first = setup.order[0]
    lines = [f"{setup.title}. {result(review.game.outcome, setup.voice(setup.solo))}", ""]
    if chances := review.chances(first):
        lines += [chart_title(setup.names[first]), *map("".join, scaled_chart(chances, 78))]
    else:
        lines.append(NO_CHART)
    for seat in setup.order:
        lines += ["", f"{setup.names[seat]}: {totals(review, seat)}"]
        worst = review.mistakes(seat)[:COSTLIEST]
        lines += [f"  Turn {mistake.turn} cost {mistake.cost:.1f}. Better: {mistake.better.text}" for mistake in worst]
    return [*lines, "", UNITS]


def as_json(review: Review) -> dict[str, Any]:
    chances = review.chances(0)
    players = [
        {
            "name": name,
            "cost": round(review.cost(seat), 3),
            "luck": round(review.luck(seat), 3),
            "turns": review.turns(seat),
            "mistakes": [
                {
                    "turn": mistake.turn,
                    "cost": round(mistake.cost, 3),
                    "better": list(map(format_action, mistake.better.moves)),
                    "reason": mistake.better.text,
                }
                for mistake in review.mistakes(seat)
            ],
        }
        for seat, name in enumerate(seat.name for seat in review.game.setup.seats)
    ]
    return {
        "players": players,
        "winner": review.game.outcome.winner,
        "chances": chances and [round(c, 3) for c in chances],
    }
