"""A review in words and as JSON, for the screen and the command line alike."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from spite_tui.coach.review.chart import Chart, scale
from spite_tui.coach.review.findings import Mistake, PlayerReview, Review, Slip
from spite_tui.play.finished import FinishedGame
from spite_tui.words.cards import counted
from spite_tui.words.news import result

CHART_TITLE = "Chance of winning, turn by turn"
MARK = "▲"
_COLUMNS, _CHART_ROWS = 79, 5


def totals(player: PlayerReview) -> str:
    count = len(player.mistakes)
    parts = [f"{counted(count, 'mistake')} costing {player.cost:.1f}" if count else "no mistakes"]
    if player.luck is not None:
        parts.append(f"luck {player.luck:+.1f}")
    if player.rating is not None:
        parts.append(f"rating {player.rating}")
    return ", ".join(parts)


def units(review: Review) -> str:
    if review.first_chances is None:
        return "Costs are in payoff cards. The chart, luck and ratings are for two seats."
    return "Costs and luck are in payoff cards."


def as_text(game: FinishedGame, review: Review) -> list[str]:
    setup, first = game.setup, game.setup.order[0]
    lines = [f"{setup.title}. {result(game.outcome, setup.voice(setup.solo))}"]
    if chances := review.chances(first):
        labels = scale(_CHART_ROWS)
        chart = Chart(chances, _COLUMNS - len(labels[0]))
        marked = {chart.column_of(slip.turn) for slip in review.players[first].slips}
        marks = "".join(MARK if column in marked else " " for column in range(chart.width))
        rows = zip(
            [*labels, "     ", "turn "],
            [*chart.rows(_CHART_ROWS), marks, chart.axis()],
            strict=True,
        )
        lines += [
            "",
            f"{CHART_TITLE}: {setup.names[first]}. {MARK} marks a mistake.",
            *map("".join, rows),
        ]
    lines += [
        "",
        *(f"{setup.names[seat]}: {totals(review.players[seat])}" for seat in setup.order),
        units(review),
    ]
    for seat in setup.order:
        for mistake in review.players[seat].mistakes:
            for number, slip in enumerate(mistake.slips):
                when = "Also in that turn" if number else f"{setup.names[seat]}, turn {slip.turn}"
                lines += ["", f"{when}: cost {slip.cost:.1f}, {slip.theme}", *_told(slip)]
    return lines


def _told(slip: Slip) -> Iterator[str]:
    best, *others = slip.best
    parts = [("Played:", slip.played.text), ("Better:", best.text), ("Why:", slip.why)]
    for label, text in (*parts, *(("Or:", f"{other.text} {other.price}") for other in others)):
        yield from wrap(
            text,
            _COLUMNS,
            initial_indent=f"  {label:8}",
            subsequent_indent=" " * 10,
            break_on_hyphens=False,
        )


def as_json(game: FinishedGame, review: Review) -> dict[str, Any]:
    players = [
        {
            "name": seat.name,
            "cost": round(player.cost, 3),
            "luck": player.luck and round(player.luck, 3),
            "turns": player.turns,
            "rating": player.rating,
            "mistakes": list(map(_mistake_as_json, player.mistakes)),
        }
        for seat, player in zip(game.setup.seats, review.players, strict=True)
    ]
    chances = review.first_chances and [round(chance, 3) for chance in review.first_chances]
    return {"players": players, "winner": game.outcome.winner, "chances": chances}


def _mistake_as_json(mistake: Mistake) -> dict[str, Any]:
    worst = mistake.slips[0]
    return {
        "turn": worst.turn,
        "cost": round(mistake.cost, 3),
        "played": worst.played.moves,
        "better": worst.best[0].moves,
        "reason": f"{worst.best[0].text} {worst.why}",
    }
