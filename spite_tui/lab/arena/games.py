"""Playing one deal from every seat."""

from array import array
from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from spite_tui.lab.arena.contestants import Chooser
from spite_tui.play.game import advance
from spite_tui.rules.actions import Move
from spite_tui.rules.deal import deal
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.outcome import Outcome
from spite_tui.rules.state import State
from spite_tui.rules.view import view

MOST_TURNS = 1000


class ArenaGame(NamedTuple):
    seating: tuple[int, ...]  # the contestant in each seat
    moves: list[Move]
    outcome: Outcome | None  # None if it passed MOST_TURNS

    @property
    def winner(self) -> int | None:
        """An index among the contestants, or None for a draw."""
        if self.outcome is None or self.outcome.winner is None:
            return None
        return self.seating[self.outcome.winner]


class DealResult(NamedTuple):
    winners: tuple[int | None, ...]  # of each game
    seconds: list["array[float]"]  # of each contestant's decisions


def play_deal(
    code: str, rules: Rules, choosers: Sequence[Chooser]
) -> tuple[DealResult, list[ArenaGame]]:
    """One game for each seat of the first contestant. The others follow it in their order."""
    seats = len(choosers)
    seconds = [array("d") for _ in choosers]
    dealt = deal(code, rules, seats)
    games = []
    for first_seat in range(seats):
        seating = tuple((seat - first_seat) % seats for seat in range(seats))
        games.append(_play_game(dealt, seating, choosers, seconds))
    return DealResult(tuple(game.winner for game in games), seconds), games


def _play_game(
    state: State,
    seating: tuple[int, ...],
    choosers: Sequence[Chooser],
    seconds: list["array[float]"],
) -> ArenaGame:
    made = []
    while state.outcome is None and state.turn <= MOST_TURNS:
        who = seating[state.to_move]
        seen = view(state, state.to_move)
        began = perf_counter()
        moves = choosers[who](seen)
        taken = perf_counter() - began
        for move in moves:
            state = advance(state, move).state
            made.append(move)
            seconds[who].append(taken)
            taken = 0.0
    return ArenaGame(seating, made, state.outcome)
