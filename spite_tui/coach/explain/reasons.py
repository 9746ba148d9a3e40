"""Why one plan beats another: the facts that separate them, as sentences."""

from spite_tui.bots.decoded.plan import Plan
from spite_tui.coach.analysis.reach import MANY, is_open
from spite_tui.coach.analysis.turn import TurnAnalysis
from spite_tui.coach.explain import sentences
from spite_tui.coach.explain.contrasts import Contrast, by_discards, by_plays
from spite_tui.coach.explain.differences import differences
from spite_tui.coach.explain.facts import Fact, Kind
from spite_tui.coach.explain.phrases import capitalised
from spite_tui.coach.explain.themes import THEME_OF, Theme
from spite_tui.coach.explain.words import number, several, some, times_in, wild_card
from spite_tui.play.seats import Setup
from spite_tui.words.cards import a_rank, named, spoken
from spite_tui.words.names import YOU, in_a_sentence

# A second fact is told only if it is at least this share of the first.
_WORTH_ADDING = 0.4

# What the wild cards of the better plan buy.
_GAINS = {Theme.MISSED_PAYOFF: "Reaching it", Theme.HELPED_THEM: "Stopping that"}
_OF_THE_WHOLE_PLAN = (Kind.YOUR_SHORTFALL, Kind.RANKS)
_COUNTED_UP_TO_MANY = (Kind.THEIR_SHORTFALL, Kind.YOUR_SHORTFALL)
_ABOUT_THE_CARD = (
    Kind.DISCARDS_WILD,
    Kind.DISCARDS_NEEDED,
    Kind.DISCARDS_SOONER,
    Kind.SPLITS_HAND,
    Kind.PAIR,
)


class Comparison:
    """The best plan of a decision against a worse one, which was `played` or is only tempting."""

    def __init__(self, analysis: TurnAnalysis, setup: Setup, worse: Plan, *, played: bool) -> None:
        self._analysis = analysis
        self._view = analysis.view
        self._setup = setup
        self._played = played
        self.better = analysis.best
        self.worse = worse
        self._by_plays = self._contrast_plays()
        self._this = "the better plan" if played else "that"
        self._other = "your plan" if played else self._name_tempting()
        next_level = setup.seats[self._view.opponent_seats[0]].level
        found = differences(self._view, self.better, worse, next_level)
        self.facts = list(filter(_can_be_said, found))

    def _contrast_plays(self) -> Contrast | None:
        if self._played:
            return by_plays(self._view, self.better, self.worse, "the better plan")
        if self.worse.plays:
            return by_plays(self._view, self.better, self.worse, "this plan")
        # A hint has only just named all that differs.
        return None

    def _name_tempting(self) -> str:
        better = self.better
        worse = self.worse
        if worse.discard and not worse.plays and better.plays:
            return "discarding now"
        if worse.discard and not better.discard:
            return "stopping short"
        if self._by_plays:
            return self._by_plays.worse
        if better.discard and better.layout == worse.layout:
            return by_discards(self._view, better, worse, card_alone=True).worse
        if better.discard and len(worse.plays) > len(better.plays):
            return "playing on"
        if better.discard and len(worse.plays) < len(better.plays):
            return "stopping sooner"
        if better.pays_off and worse.pays_off:
            return "the other way to it"
        return "the next best plan"

    @property
    def theme(self) -> Theme:
        """The kind of mistake that the worse plan is, by its main cause."""
        if not self.facts:
            return Theme.WEAKER_PLAN
        kind = self.facts[0].kind
        if kind is Kind.RANKS and len(self.worse.spent) > len(self.better.spent):
            return Theme.TOO_HASTY
        return THEME_OF[kind]

    @property
    def stated(self) -> list[Fact]:
        """The biggest fact, and the next if it adds much."""
        if not self.facts:
            return []
        first, *rest = self.facts
        for fact in rest:
            # Two facts about one discard tend to be one fact twice.
            if fact.kind is Kind.CAN_WAIT or (fact.by_discard and first.by_discard):
                continue
            if fact.size >= _WORTH_ADDING * first.size:
                return [first, fact]
        return [first]

    def sentences(self) -> list[str]:
        """The weightiest first."""
        if not self.facts:
            return [self._without_facts()]
        first, *second = self.stated
        said = [self._sentence(first)]
        if first.size >= 1 and first.kind is not Kind.WINS and self.better.wilds > self.worse.wilds:
            gain = _GAINS.get(THEME_OF[first.kind], "That")
            said.append(f"{gain} is worth {self._more_wilds(self.better, self.worse)}.")
            return [*said, *map(self._sentence, second)]
        return [*said, *(self._sentence(fact, after=first) for fact in second)]

    def _without_facts(self) -> str:
        loss = self._analysis.loss(self.worse)
        if loss.is_negligible:
            return f"It is a close call: {self._other} is about as good."
        ours = self.better.end
        theirs = self.worse.end
        if ours.hand == theirs.hand and ours.sides == theirs.sides:
            return f"{capitalised(self._other)} leaves the center stacks worse for you."
        return f"No one card decides it, but {self._other} leaves your cards less well placed."

    def _template(self, fact: Fact) -> str:
        match fact.kind:
            case Kind.OPENS if len(self.worse.plays) < len(self.better.plays):
                return sentences.IS_NOT_BLOCKED
            case Kind.OPENS if is_open(self._analysis.start.opponent(fact.opponent)):
                return sentences.STAYS_OPEN
            case Kind.PAYOFF if self._played and self.better.pays_off:
                return sentences.MISSES_YOURS
            case Kind.PAYOFF if not self.better.pays_off:
                return sentences.OPENS_YOURS
            case Kind.YOUR_SHORTFALL if fact.better == 0:
                return sentences.KEEPS_YOURS
            case Kind.EMPTY_SIDES if fact.by_discard and not self.worse.covered:
                return sentences.FILLS_EMPTY
            case Kind.WILDS if self.worse.pays_off and not self.better.pays_off:
                return sentences.SPENDS_EARLY
            case Kind.WILDS if self._wilds_named == fact.worse - fact.better:
                return sentences.SPENDS_THOSE_NAMED
            case Kind.BURIES_NEEDED if fact.rank != self.worse.covered:
                return sentences.BURIES_DEEPER
            case Kind.DRAWS if self._view.rules.draws_after_discard:
                return sentences.DRAWS_AT_ONCE
        return sentences.USUAL[fact.kind]

    @property
    def _wilds_named(self) -> int:
        """The wild cards in the worse plan's name."""
        return self._by_plays.worse.count("(as ") if self._by_plays else 0

    def _contrast(self, fact: Fact) -> Contrast:
        generic = Contrast.of(self._this, self._other)
        if not self._played:
            generic = generic._replace(better_after="this plan")
        if not (fact.by_discard and self.better.discard and self.worse.discard):
            return self._by_plays or generic
        if fact.kind in _OF_THE_WHOLE_PLAN and self.better.layout != self.worse.layout:
            return generic
        card_alone = fact.kind in _ABOUT_THE_CARD
        found = by_discards(self._view, self.better, self.worse, card_alone=card_alone)
        if self._played:
            return found
        # A hint has only just named its discard.
        return found._replace(better="that", worse_after=found.worse)

    def _sentence(self, fact: Fact, after: Fact | None = None) -> str:
        template = self._template(fact)
        contrast = self._contrast(fact)
        terms = {
            "This": capitalised(self._this),
            "Other": capitalised(self._other),
            "other": self._other,
            "B": capitalised(contrast.better),
            "W": capitalised(contrast.worse),
            "b": contrast.better_after,
            "w": contrast.worse_after,
        }
        if after and self._contrast(after) == contrast:
            if _subject(self._template(after)) == _subject(template):
                terms |= {"B": "It also", "W": "It also"}
            else:
                terms["B"] = capitalised(contrast.better_after)
                terms["W"] = capitalised(contrast.worse_after)
        terms |= _figure_terms(fact, contrast, of_better=_subject(template) == "{B}")
        return template.format_map(terms | self._table_terms(fact))

    def _table_terms(self, fact: Fact) -> dict[str, str]:
        """The players and cards that a sentence may name."""
        view = self._view
        seat = view.opponent_seats[fact.opponent]
        name = self._setup.names[seat]
        who = "your opponent" if name == YOU else in_a_sentence(name)
        mine = view.mover.payoff_top
        theirs = view.players[seat].payoff_top
        assert mine and theirs
        is_wild = fact.rank == view.rules.wild_rank
        return {
            "who": who,
            "card": named(theirs),
            "theirs": f"{who}'s payoff {named(theirs)}",
            "yours": f"your payoff {named(mine)}",
            "Yours": f"Your payoff {named(mine)}",
            "left": str(view.mover.payoff_left),
            "left_after": str(view.mover.payoff_left - 1),
            "stock": str(view.stock + view.set_aside),
            "rank": wild_card(view.rules) if is_wild else spoken(fact.rank),
            "a_rank": a_rank(fact.rank),
            "result": "drawn" if fact.worse else "lost",
            "wilds": self._more_wilds(self.worse, self.better),
            "worse_odds": times_in(fact.worse),
            "better_odds": times_in(fact.better, briefly=True),
        }

    def _more_wilds(self, plan: Plan, other: Plan) -> str:
        """The wild cards that the plan spends beyond those that the other does."""
        noun = wild_card(self._view.rules)
        more = plan.wilds - other.wilds
        return several(more, f"more {noun}") if other.wilds else some(more, noun)


def _can_be_said(fact: Fact) -> bool:
    """Odds that round to the same words tell nothing."""
    return fact.kind is not Kind.ODDS or times_in(fact.better) != times_in(fact.worse)


def _subject(template: str) -> str:
    return template.split()[0]


def _figure_terms(fact: Fact, contrast: Contrast, *, of_better: bool) -> dict[str, str]:
    """The fact's figures in words, for a sentence about the better plan or about the worse."""
    figure = fact.better if of_better else fact.worse
    other_figure = fact.worse if of_better else fact.better
    other = number(other_figure) if other_figure else "none"
    if other_figure == MANY and fact.kind in _COUNTED_UP_TO_MANY:
        other += " or more"
    than = ""
    versus = ""
    if of_better and contrast.better == "that":
        than = f" than {contrast.worse}"
        versus = f"; {contrast.worse}, {other}"
    elif other_figure:
        versus = f", instead of {other}"
    gap = abs(figure - other_figure)
    return {
        "figure": number(figure),
        "cards": several(figure, "card"),
        "ranks": several(figure, "different card") if figure != 1 else "one kind of card",
        "more_cards": several(gap, "more card"),
        "wild_cards": some(gap, "wild card"),
        "spare": f"only {several(figure, 'stack')}" if figure else "no stack",
        "stacks": some(figure, "empty side stack"),
        "than": than,
        "versus": versus,
    }
