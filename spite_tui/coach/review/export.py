"""A review as JSON, in the form that docs/command-line.md gives."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from spite_tui.coach.review.findings import Misplay, Review
from spite_tui.coach.review.luck import luck_by_seat
from spite_tui.play.client import FinishedGame

_DIGITS = 3


def as_json(game: FinishedGame, review: Review) -> dict[str, Any]:
    """Luck is told nowhere else, so it is measured only now."""
    luck: Sequence[float | None] = [None for _ in review.players]
    chances = None
    if review.first_chances is not None:
        luck = [round(figure, _DIGITS) for figure in luck_by_seat(game)]
        chances = [round(chance, _DIGITS) for chance in review.first_chances]
    players = []
    for seat, player in enumerate(review.players):
        by_turn = groupby(player.misplays, lambda misplay: misplay.turn)
        mistakes = [_turn_as_json(review, list(misplays)) for _, misplays in by_turn]
        players.append(
            {
                "name": game.setup.seats[seat].name,
                "cost": _cost(player.misplays),
                "luck": luck[seat],
                "turns": player.turns,
                "rating": player.rating,
                "mistakes": sorted(mistakes, key=lambda mistake: -mistake["cost"]),
                "key_turns": [mistake.worst.turn for mistake in player.key_mistakes],
            }
        )
    return {"players": players, "winner": game.outcome.winner, "chances": chances}


def _turn_as_json(review: Review, misplays: list[Misplay]) -> dict[str, Any]:
    worst = max(misplays, key=lambda misplay: misplay.loss.cards)
    loss = worst.loss
    return {
        "turn": worst.turn,
        "cost": _cost(misplays),
        "played": worst.played.moves,
        "better": worst.better.moves,
        "reason": f"{worst.better.text} {worst.why}",
        "kind": worst.theme.label(review.wild_card),
        "at": worst.at,
        "chance_played": round(loss.chance, _DIGITS) if loss.in_chances else None,
        "chance_better": round(loss.best_chance, _DIGITS) if loss.in_chances else None,
    }


def _cost(misplays: list[Misplay]) -> float:
    return round(sum(misplay.loss.cards for misplay in misplays), _DIGITS)
