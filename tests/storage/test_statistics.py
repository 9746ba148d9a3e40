from itertools import count

from spite_tui.play.seats import Match
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.outcome import Ending, Outcome
from spite_tui.rules.presets import BUILT_IN, preset_rules
from spite_tui.storage.statistics import statistics
from spite_tui.storage.summary import Summary
from tests.support.tables import seated

_ids = count(1)


def ended(who, winner, preset="standard", rules=None, **fields):
    setup = seated(*who.split(), rules=rules or preset_rules(preset, len(who.split())))
    outcome = (
        Outcome(Ending.STOCK_OUT, None, 0)
        if winner is None
        else Outcome(Ending.PAYOFF_PLAYED, winner, 20)
    )
    return Summary(next(_ids), 0, setup, outcome=outcome, **fields)


def tallies(*oldest_first):
    return statistics(oldest_first[::-1])


def scores(rows):
    return [(tally.title, tally.score) for tally in rows]


def test_games_count_by_level_and_by_pair_with_practice_and_hints_apart():
    counted, hinted, practice = tallies(
        ended("Ann casual", 0),
        ended("casual Zoë", 1),
        ended("Ann casual", 1),
        ended("Ann casual", 0, hints=2),
        ended("Ann casual", 1, practice=True, hints=1),
        ended("Sam Ann", 1),
        ended("Ann Sam", 0),
    ).values()
    assert scores(counted) == [
        ("Against casual", "2 won, 0 drawn, 1 lost"),
        ("Ann's results against Sam", "2 won, 0 drawn, 0 lost"),
    ]
    assert scores(hinted + practice) == [
        ("Against casual", f"{won} won, 0 drawn, {1 - won} lost") for won in (1, 0)
    ]
    assert counted[0].details == "streak: lost 1 · best: 2 · wins by 20.0 · loses by 20.0"
    assert counted[0].bar(9) == ("██████", "", "░░░")


def test_a_guests_games_against_bots_are_not_the_hosts():
    rows = tallies(ended("Ann casual", 0), ended("@Kim casual", 1), ended("casual @Kim", 0))
    assert scores(rows["counted"]) == [
        ("Against casual", "1 won, 0 drawn, 0 lost"),
        ("Kim's results against Casual", "0 won, 0 drawn, 2 lost"),
    ]


def test_seat_counts_and_presets_are_kept_apart_and_the_order_of_seats_is_not():
    rows = tallies(
        ended("Ann master casual", 0),
        ended("casual Ann master", 2),
        ended("Ann casual", 0, rules=Rules(payoff_size=7)),
        ended("Ann casual", 0, "quick"),
        ended("Ann casual", None),
    )["counted"]
    assert scores(rows) == [
        ("Against casual", "0 won, 1 drawn, 0 lost"),
        ("Against casual (quick)", "1 won, 0 drawn, 0 lost"),
        ("Against casual (house rules)", "1 won, 0 drawn, 0 lost"),
        ("Against casual and master", "1 won, 0 drawn, 1 lost"),
    ]
    assert [(row.bot, row.seats) for row in rows[-2:]] == [("casual", 2), (None, 3)]


def test_at_a_larger_table_each_person_has_a_row_and_one_who_resigned_lost_a_drawn_game():
    rows = tallies(ended("Sam Ann expert", None, resigned={0}), ended("Ann expert Sam", 0))[
        "counted"
    ]
    assert scores(rows) == [
        ("Ann's results against Sam and Expert", "1 won, 1 drawn, 0 lost"),
        ("Sam's results against Ann and Expert", "0 won, 0 drawn, 2 lost"),
    ]


def match_of(*winners, **first_game):
    match = Match(30)
    games = []
    for winner in winners:
        game = ended("Ann casual", winner, **({} if games else first_game))
        match = match.after(game.outcome)
        games.append(game._replace(match=match))
    return games


def test_a_decided_match_counts_as_the_least_honest_of_its_games():
    games = (
        *match_of(0, 1, 0),
        *match_of(1, 1),
        *match_of(0),
        *match_of(0, 0, practice=True),
        *match_of(0, 0)[1:],
    )
    (counted,), _, (practice,) = tallies(*games).values()
    assert counted.details.endswith("matches: 1 won, 1 lost")
    assert (practice.matches_won, practice.matches_lost) == (1, 0)


def test_house_rules_are_split_by_scoring_and_a_preset_of_ones_own_names_its_row():
    games = [
        ended("Ann casual", 0, rules=Rules(payoff_size=7)),
        ended("Ann casual", 0, rules=Rules(payoff_size=8)),
        ended("Ann casual", 0, rules=Rules(win_bonus=5)),
        ended("Ann casual", 1, rules=Rules(win_bonus=5, card_points=2)),
        ended("Ann casual", 1, rules=Rules(card_points=3)),
    ]
    presets = BUILT_IN.changed({"Gran's": {"card-points": 3}})
    assert scores(statistics(games, presets)["counted"]) == [
        ("Against casual (Gran's)", "0 won, 0 drawn, 1 lost"),
        ("Against casual (house rules)", "2 won, 0 drawn, 0 lost"),
        ("Against casual (house rules, 5 extra for a win)", "1 won, 0 drawn, 0 lost"),
        (
            "Against casual (house rules, 5 extra for a win, 2 points a card)",
            "0 won, 0 drawn, 1 lost",
        ),
    ]


def test_in_a_family_game_each_persons_results_are_titled_by_that_person():
    assert [tally.title for tally in tallies(ended("You Ann Sam", 0))["counted"]] == [
        "Ann's results against Sam and You",
        "Sam's results against Ann and You",
        "Your results against Ann and Sam",
    ]


def test_a_summary_says_who_resigned_and_how_the_match_stands():
    outcome = Outcome(Ending.RESIGNED, 0, 5)
    game = Summary(1, 0, seated("Ann", "Sam"), resigned={1}, outcome=outcome)
    assert game._replace(match=Match(25).after(outcome)).remarks == (
        "Sam resigned, 5-0 in a match to 25"
    )
    assert game._replace(outcome=None, match=Match(25)).remarks == "match to 25"
