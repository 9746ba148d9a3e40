"""Won, drawn and lost, from summaries alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from spite_tui.bots.roster import LEVELS
from spite_tui.play.seats import ENGINE, Setup
from spite_tui.rules.house_rules import STANDARD, Rules
from spite_tui.rules.outcome import Outcome
from spite_tui.rules.presets import BUILT_IN, DEFAULT_PRESET, NO_PRESET, Presets
from spite_tui.storage.summary import Summary
from spite_tui.words.cards import listed
from spite_tui.words.names import YOU, distinct_names
from spite_tui.words.rulebook import scoring

KINDS = {"counted": "Games", "hinted": "Games with hints", "practice": "Practice games"}
LEGEND = "█ won  ▒ drawn  ░ lost"
NO_GAMES = "No finished games yet."


class _Standpoint(NamedTuple):
    """One person's side of one kind of table.

    It sorts as the lists do: bots first, small tables first.
    """

    # That person first. It is empty for this machine's player against bots, under any name.
    people: tuple[str, ...]
    seats: int
    engines: tuple[str, ...]
    levels: tuple[int, ...]
    preset: int
    win_bonus: int
    card_points: int


@dataclass
class Tally:
    """One kind of table, from the side of this machine's player, or of the first of `names`."""

    bot: str | None  # where there is exactly one
    names: tuple[str, ...] | None
    seats: int = 2
    bots: tuple[str, ...] = ()
    preset: str | None = DEFAULT_PRESET  # None for any other house rules
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points_for: int = 0
    points_against: int = 0
    streak: int = 0  # losses count down
    best_streak: int = 0
    matches_won: int = 0
    matches_lost: int = 0
    win_bonus: int = STANDARD.win_bonus
    card_points: int = STANDARD.card_points

    def add(self, outcome: Outcome, seat: int, *, resigned: bool) -> None:
        if outcome.winner == seat:
            self.won += 1
            self.points_for += outcome.points
            self.streak = max(self.streak, 0) + 1
            self.best_streak = max(self.best_streak, self.streak)
        elif outcome.winner is None and not resigned:
            self.drawn += 1
            self.streak = 0
        else:
            self.lost += 1
            self.points_against += outcome.points
            self.streak = min(self.streak, 0) - 1

    def add_match(self, *, won: bool) -> None:
        if won:
            self.matches_won += 1
        else:
            self.matches_lost += 1

    @property
    def title(self) -> str:
        if self.names:
            bots = [bot[0].upper() + bot[1:] for bot in self.bots]
            person, *others = distinct_names([*self.names, *bots])
            whose = "Your" if person == YOU else f"{person}'s"
            players = f"{whose} results against {listed(others)}"
        else:
            players = f"Against {listed(self.bots)}"
        if self.preset == DEFAULT_PRESET:
            return players
        if self.preset:
            return f"{players} ({self.preset})"
        terms = [NO_PRESET, *scoring(Rules(win_bonus=self.win_bonus, card_points=self.card_points))]
        return f"{players} ({', '.join(terms)})"

    @property
    def score(self) -> str:
        return f"{self.won} won, {self.drawn} drawn, {self.lost} lost"

    @property
    def details(self) -> str:
        parts = [f"streak: {self._streak_in_words}", f"best: {self.best_streak}"]
        if self.won:
            parts.append(f"wins by {self.points_for / self.won:.1f}")
        if self.lost:
            parts.append(f"loses by {self.points_against / self.lost:.1f}")
        if self.matches_won or self.matches_lost:
            parts.append(f"matches: {self.matches_won} won, {self.matches_lost} lost")
        return " · ".join(parts)

    @property
    def _streak_in_words(self) -> str:
        if self.streak > 0:
            return f"won {self.streak}"
        if self.streak < 0:
            return f"lost {-self.streak}"
        return "none"

    def bar(self, width: int) -> tuple[str, str, str]:
        """Wins, draws and losses, each in its own texture. Anything that happened gets a cell."""
        counts = self.won, self.drawn, self.lost
        cells = [max(round(width * count / sum(counts)), bool(count)) for count in counts]
        cells[cells.index(max(cells))] += width - sum(cells)
        return "█" * cells[0], "▒" * cells[1], "░" * cells[2]


def statistics(
    latest_first: Sequence[Summary], presets: Presets = BUILT_IN, *, of_member: bool = False
) -> dict[str, list[Tally]]:
    """Tallies for each of KINDS. A match is of the last of the kinds that its games are of.

    Those `of_member` of a club are all from the member's own side.
    """
    tallies: dict[str, dict[_Standpoint, Tally]] = {kind: {} for kind in KINDS}
    sides = cache(partial(_sides, presets, of_member=of_member))
    matches: dict[str, list[Summary]] = defaultdict(list)
    for game in reversed(latest_first):
        if game.outcome is None or game.imported:
            continue
        of_kind = tallies[_kind([game])]
        for seat, side in sides(game.setup):
            if side not in of_kind:
                of_kind[side] = _empty_tally(side, presets)
            of_kind[side].add(game.outcome, seat, resigned=seat in game.resigned)
        if game.match:
            matches[game.match.key].append(game)
    for games in matches.values():
        # A match with a game removed is not counted.
        whole = (
            game.match for game in games if game.match and len(game.match.results) == len(games)
        )
        if (match := next(whole, None)) and match.winner is not None:
            for seat, side in sides(games[0].setup):
                if tally := tallies[_kind(games)].get(side):
                    tally.add_match(won=match.winner == seat)
    return {kind: [of_kind[side] for side in sorted(of_kind)] for kind, of_kind in tallies.items()}


def _kind(games: list[Summary]) -> str:
    if any(game.practice for game in games):
        return "practice"
    if any(game.hints for game in games):
        return "hinted"
    return "counted"


def _sides(presets: Presets, setup: Setup, *, of_member: bool) -> list[tuple[int, _Standpoint]]:
    """The seats to count for. Between two people alone, one side tells the other."""
    seats = len(setup.seats)
    levels = sorted(list(LEVELS).index(seat.level) for seat in setup.seats if seat.level)
    engines = sorted(str(seat.bot_in_words) for seat in setup.seats if seat.bot == ENGINE)
    preset = [*presets.names, None].index(presets.name_of(setup.rules, seats))
    people = sorted(setup.people, key=lambda seat: setup.seats[seat].name)

    def side(first: int) -> _Standpoint:
        in_order = sorted(people, key=lambda seat: seat != first)
        names = tuple(setup.seats[seat].name for seat in in_order)
        is_own = len(people) == 1 and not setup.hosted
        return _Standpoint(
            people=() if is_own else names,
            seats=seats,
            engines=tuple(engines),
            levels=tuple(levels),
            preset=preset,
            win_bonus=setup.rules.win_bonus,
            card_points=setup.rules.card_points,
        )

    counted = people[:1] if seats == 2 else people
    if of_member and setup.hosted:
        counted = setup.at_keyboard
    return [(seat, side(seat)) for seat in counted]


def _empty_tally(side: _Standpoint, presets: Presets) -> Tally:
    bots = (*(list(LEVELS)[level] for level in side.levels), *side.engines)
    return Tally(
        bot=bots[0] if len(bots) == 1 else None,
        names=side.people or None,
        seats=side.seats,
        bots=bots,
        preset=[*presets.names, None][side.preset],
        win_bonus=side.win_bonus,
        card_points=side.card_points,
    )


def as_json(tallies: dict[str, list[Tally]]) -> dict[str, Any]:
    return {kind: list(map(asdict, rows)) for kind, rows in tallies.items()}
