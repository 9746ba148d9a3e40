"""Won, drawn and lost, from summaries alone."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from spite_tui.bots.levels import LEVELS
from spite_tui.rules.outcome import Outcome
from spite_tui.storage.summary import Summary

KINDS = {"counted": "Games", "hinted": "Games with hints", "practice": "Practice games"}
LEGEND = "█ won  ▒ drawn  ░ lost. Between two names, from the side of the first."
NO_GAMES = "No finished games yet."


@dataclass
class Tally:
    """From the side of the person against a bot, or of the first of two names."""

    bot: str | None
    names: tuple[str, ...] | None
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0
    streak: int = 0  # losses count down
    best_streak: int = 0

    def add(self, outcome: Outcome, seat: int) -> None:
        if outcome.winner is None:
            self.drawn += 1
            self.streak = 0
        elif outcome.winner == seat:
            self.won += 1
            self.points_for += outcome.points
            self.streak = max(self.streak, 0) + 1
            self.best_streak = max(self.best_streak, self.streak)
        else:
            self.lost += 1
            self.points_against += outcome.points
            self.streak = min(self.streak, 0) - 1

    @property
    def title(self) -> str:
        return " v ".join(self.names) if self.names else f"Against {self.bot}"

    @property
    def score(self) -> str:
        return f"{self.won} won, {self.drawn} drawn, {self.lost} lost"

    @property
    def details(self) -> str:
        run = f"{'won' if self.streak > 0 else 'lost'} {abs(self.streak)}" if self.streak else "none"
        parts = [f"streak: {run}", f"best: {self.best_streak}"]
        if self.won:
            parts.append(f"wins by {self.points_for / self.won:.1f}")
        if self.lost:
            parts.append(f"loses by {self.points_against / self.lost:.1f}")
        return " · ".join(parts)

    def bar(self, width: int) -> tuple[str, str, str]:
        """Wins, draws and losses, each in a texture of its own. Anything that happened gets a cell."""
        counts = self.won, self.drawn, self.lost
        cells = [max(round(width * count / sum(counts)), bool(count)) for count in counts]
        cells[cells.index(max(cells))] += width - sum(cells)
        return "█" * cells[0], "▒" * cells[1], "░" * cells[2]


def statistics(latest_first: Sequence[Summary]) -> dict[str, list[Tally]]:
    """Tallies for each of KINDS: bots from weak to strong, then pairs of names."""
    tallies: dict[tuple[int, tuple[str, ...], str], Tally] = {}
    levels = list(LEVELS)
    for game in reversed(latest_first):
        if game.outcome is None or game.imported:
            continue
        kind = "practice" if game.practice else "hinted" if game.hints else "counted"
        setup, names = game.setup, tuple(sorted(game.setup.names))
        key = (levels.index(setup.bot), (), kind) if setup.bot else (len(levels), names, kind)
        if key not in tallies:
            tallies[key] = Tally(setup.bot, key[1] or None)
        tallies[key].add(game.outcome, setup.names.index(names[0]) if setup.human is None else setup.human)
    return {kind: [tallies[key] for key in sorted(tallies) if key[2] == kind] for kind in KINDS}


def as_json(tallies: dict[str, list[Tally]]) -> dict[str, Any]:
    return {kind: list(map(asdict, rows)) for kind, rows in tallies.items()}
