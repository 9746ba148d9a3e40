"""Why one plan beats another: the facts that separate them, as sentences."""

from itertools import islice

from spite_tui.coach.analysis.plans import Plan
from spite_tui.coach.analysis.reach import MANY, cards_short, face_up
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain import sentences
from spite_tui.coach.explain.differences import differences
from spite_tui.coach.explain.facts import Fact, Kind
from spite_tui.coach.explain.phrases import (
    Contrast,
    by_discards,
    by_plays,
    capitalised,
    number,
    times_in,
)
from spite_tui.play.seats import Setup
from spite_tui.rules.cards import KING
from spite_tui.words.cards import a_rank, named, spoken
from spite_tui.words.names import YOU, in_a_sentence

# Plans further apart than this, in payoff cards, are not called close.
_CLOSE = 0.75
# A second fact is told only if it is at least this share of the first.
_WORTH_ADDING = 0.4

_OF_THE_WHOLE_PLAN = (Kind.YOUR_SHORTFALL, Kind.RANKS)
_ABOUT_THE_CARD = (
    Kind.DISCARDS_KING,
    Kind.DISCARDS_NEEDED,
    Kind.DISCARDS_SOONER,
    Kind.SPLITS_HAND,
    Kind.PAIR,
)


class Comparison:
    """The best plan of a decision against a worse one, which was `played` or else is only tempting."""

    def __init__(self, analysis: TurnAnalysis, setup: Setup, worse: Plan, *, played: bool) -> None:
        self._analysis, self._setup, self._played = analysis, setup, played
        self.better, self.worse, view = analysis.best, worse, analysis.view
        self._plays = by_plays(
            view, self.better, worse, "the better plan" if played else "this plan"
        )
        if not (played or worse.plays):
            # A hint has only just named all that differs.
            self._plays = None
        self._this, self._other = (
            ("the better plan", "your plan") if played else ("that", self._name_other())
        )
        found = differences(
            analysis.context, self.better, worse, setup.seats[view.opponent_seats[0]].bot
        )
        self.facts = [
            fact
            for fact in found
            if fact.kind != Kind.ODDS or times_in(fact.better) != times_in(fact.worse)
        ]

    def _name_other(self) -> str:
        better, worse = self.better, self.worse
        if worse.discard and (not better.discard or len(worse.plays) == 0 < len(better.plays)):
            return "stopping short" if worse.plays else "discarding now"
        if self._plays:
            return self._plays.worse
        if better.discard and better.position == worse.position:
            return by_discards(self._analysis.view, better, worse, card_alone=True).worse
        if better.discard and len(worse.plays) != len(better.plays):
            return "playing on" if len(worse.plays) > len(better.plays) else "stopping sooner"
        return "the other way to it" if better.pays_off and worse.pays_off else "the next best plan"

    @property
    def stated(self) -> list[Fact]:
        """The biggest fact, and the next if it adds much. Two about one discard tend to be one fact twice."""
        if not self.facts:
            return []
        first, *rest = self.facts
        further = (
            fact
            for fact in rest
            if not (fact.by_discard and first.by_discard) and fact.kind != Kind.CAN_WAIT
        )
        return [
            first,
            *(fact for fact in islice(further, 1) if fact.size >= _WORTH_ADDING * first.size),
        ]

    def sentences(self) -> list[str]:
        """The weightiest first. With no fact, the figures."""
        if not self.facts:
            return [self._figures()]
        first, *second = self.stated
        said = [self._sentence(first)]
        if first.size >= 1 and first.kind != Kind.WINS and self.better.kings > self.worse.kings:
            said.append(f"That is worth {self._kings(self.better.kings, self.worse.kings)}.")
            return [*said, *map(self._sentence, second)]
        return [*said, *(self._sentence(fact, after=first) for fact in second)]

    def _figures(self) -> str:
        gap = self._analysis.cost(self.worse)
        if gap < 0.005:
            return f"It is a close call: {self._other} is just as good."
        price = f"{gap:.2f} of a payoff card" if gap < 1 else f"{gap:.1f} payoff cards"
        return f"{'It is a close call' if gap < _CLOSE else 'No one fact decides it'}: {self._other} costs {price}."

    def _template(self, fact: Fact) -> str:
        context, center = self._analysis.context, self._analysis.start.center
        them = context.opponents[fact.opponent]
        stops_sooner = len(self.worse.plays) < len(self.better.plays)
        if fact.kind == Kind.OPENS and (
            stops_sooner or cards_short(context, face_up(them, center), them.goal, 1) == 0
        ):
            return sentences.IS_NOT_BLOCKED if stops_sooner else sentences.STAYS_OPEN
        if fact.kind == Kind.PAYOFF and not self.better.pays_off:
            return sentences.OPENS_YOURS
        if fact.kind == Kind.YOUR_SHORTFALL and fact.better == 0:
            return sentences.KEEPS_YOURS
        if fact.kind == Kind.EMPTY_SIDES and fact.by_discard and not self.worse.covered:
            return sentences.FILLS_EMPTY
        if (
            fact.kind == Kind.KINGS
            and self._plays
            and self._plays.worse.count("(as ") == fact.worse - fact.better
        ):
            return sentences.SPENDS_THOSE_NAMED
        if fact.kind == Kind.BURIES_NEEDED and fact.rank != self.worse.covered:
            return sentences.BURIES_DEEPER
        return sentences.USUAL[fact.kind]

    def _contrast(self, fact: Fact) -> Contrast:
        generic = Contrast(
            self._this, self._other, self._this if self._played else "this plan", self._other
        )
        if fact.by_discard and self.better.discard and self.worse.discard:
            if fact.kind in _OF_THE_WHOLE_PLAN and self.better.position != self.worse.position:
                return generic
            found = by_discards(
                self._analysis.view,
                self.better,
                self.worse,
                card_alone=fact.kind in _ABOUT_THE_CARD,
            )
            # A hint has only just named its discard.
            return found if self._played else found._replace(better="that", worse_after=found.worse)
        return self._plays or generic

    def _sentence(self, fact: Fact, after: Fact | None = None) -> str:
        template, contrast = self._template(fact), self._contrast(fact)
        of_better = template.startswith("{B}")
        figure, other_figure = (fact.better, fact.worse) if of_better else (fact.worse, fact.better)
        other = number(other_figure) if other_figure else "none"
        other += " or more" * (
            other_figure == MANY and fact.kind in (Kind.THEIR_SHORTFALL, Kind.YOUR_SHORTFALL)
        )
        gap = abs(figure - other_figure)
        unnamed = of_better and contrast.better == "that"
        terms = self._terms(fact) | {
            "This": capitalised(self._this),
            "Other": capitalised(self._other),
            "other": self._other,
            "B": capitalised(contrast.better),
            "W": capitalised(contrast.worse),
            "b": contrast.better_after,
            "w": contrast.worse_after,
            "figure": number(figure),
            "cards": f"{number(figure)} card{'s' * (figure != 1)}",
            "s": "s" * (figure != 1),
            "more_cards": f"{number(gap)} more card{'s' * (gap != 1)}",
            "wild_cards": "a wild card" if gap == 1 else f"{number(gap)} wild cards",
            "than": f" than {contrast.worse}" * unnamed,
            "spare": f"only {number(figure)}" if figure else "none",
            "stacks": "an empty side stack"
            if figure == 1
            else f"{number(figure)} empty side stacks",
            "versus": f"; {contrast.worse}, {other}"
            if unnamed
            else f", instead of {other}" * bool(other_figure),
        }
        if after and self._contrast(after) == contrast:
            same_subject = self._template(after)[:3] == template[:3]
            briefly = {
                "B": capitalised(contrast.better_after),
                "W": capitalised(contrast.worse_after),
            }
            terms |= dict.fromkeys("BW", "It also") if same_subject else briefly
        return template.format_map(terms)

    def _terms(self, fact: Fact) -> dict[str, str]:
        view = self._analysis.view
        seat = view.opponent_seats[fact.opponent]
        name, mine, theirs = (
            self._setup.names[seat],
            view.mover.payoff_top,
            view.players[seat].payoff_top,
        )
        who = "your opponent" if name == YOU else in_a_sentence(name)
        assert mine and theirs
        return {
            "who": who,
            "card": named(theirs),
            "theirs": f"{who}'s payoff {named(theirs)}",
            "yours": f"your payoff {named(mine)}",
            "left": str(view.mover.payoff_left),
            "left_after": str(view.mover.payoff_left - 1),
            "stock": str(view.stock + view.set_aside),
            "rank": "wild card" if fact.rank == KING and view.rules.jokers else spoken(fact.rank),
            "a_rank": a_rank(fact.rank),
            "result": "drawn" if fact.worse else "lost",
            "kings": self._kings(self.worse.kings, self.better.kings),
            "worse_odds": times_in(fact.worse),
            "better_odds": times_in(fact.better)
            .replace(" times in", " in")
            .replace(" time in", " in"),
        }

    def _kings(self, spent: int, spent_anyway: int) -> str:
        noun, kings = (
            "wild card" if self._analysis.view.rules.jokers else "King",
            spent - spent_anyway,
        )
        if spent_anyway:
            return f"{number(kings)} more {noun}{'s' * (kings > 1)}"
        return f"a {noun}" if kings == 1 else f"{number(kings)} {noun}s"
