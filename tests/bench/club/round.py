"""Eight members play a round by ssh, browser and line mode, across restarts and a shifted clock.

`python -m tests.bench.club.round`. It needs OpenSSH's client and Chromium.
"""

import json
import signal
import subprocess
from contextlib import ExitStack
from functools import partial

from spite_tui.bots.levels import choose
from spite_tui.rules.notation import format_action
from spite_tui.server.club.home import club_file
from spite_tui.storage.club.members import Roll
from spite_tui.storage.database import Database
from spite_tui.storage.games import SavedGames
from tests.bench.club.opening import ANY_PORTS, Opened
from tests.bench.measuring import new_home
from tests.support.browser import Tab, by_finger, chromium
from tests.support.club import SHORT
from tests.support.hosts import wait_until
from tests.support.playouts import last_state, mover_view
from tests.support.stand_in import stand_in
from tests.support.terminal import SPITE, by_keys, shows

WAYS = {
    **dict.fromkeys(("Ann", "Cy", "Gus"), "ssh"),
    **dict.fromkeys(("Bo", "Eve"), "browser"),
    **dict.fromkeys(("Di", "Fay", "Hal"), "lines"),
}
PAIRS = {1: ("Ann", "Bo"), 2: ("Cy", "Di"), 3: ("Eve", "Fay"), 4: ("Gus", "Hal")}
ABANDONED = 4
TO_THE_END = 1000


def club_says(*arguments):
    return subprocess.check_output([SPITE, "club", *arguments], text=True)


class Round:
    """Everyone keeps to the invitation that they were sent on the first day."""

    def __init__(self, browser, service):
        self.browser = browser
        self.service = service
        self.games = SavedGames(club_file())
        self.invitations = {}
        self.club = None

    def invite_and_deal(self):
        for name in WAYS:
            self.invitations[name] = json.loads(club_says("invite", name, "--json"))
        club_says("notify", "Hal", self.service.url("hal"))
        roll = Roll(Database(club_file()))
        for member in roll.codes():
            roll.keep_settings(member, SHORT | {"speed": "instant"})
        for game, (dealer, other) in PAIRS.items():
            visit = self.club.by_lines(self.invitations[dealer]["code"])
            _, said = visit.finish(f"new {other} short\nquit\n".encode())
            assert f"Saved as game {game}" in said, said

    def state(self, game):
        return last_state(self.games.load(game))

    def sit(self, name, game, visits):
        """Returns what is to be read, and the way of moving there."""
        invitation = self.invitations[name]
        if WAYS[name] == "lines":
            visit = visits.enter_context(self.club.by_lines(invitation["code"]))
            visit.type(f"resume {game}")
            return visit, None
        if WAYS[name] == "ssh":
            visit = visits.enter_context(self.club.on_screen(invitation["code"], "-C"))
            press = visit.send
            items = ("1", "p")
            way = by_keys
        else:
            visit = visits.enter_context(Tab(self.browser, invitation["link"]))
            press = visit.tap
            items = (f"Game {game}:", " Play ")
            way = by_finger
        the_game, play_it = items
        visit.look(f"Game {game}:")
        press(the_game)
        visit.until(lambda: "Decline" in visit.text or "Turn " in visit.text)
        if "Decline" in visit.text:
            visit.look()
            press(play_it)
        return visit, way

    def play(self, game, turns):
        """Each comes when their turn first does, and both stay."""
        with ExitStack() as visits:
            seated = {}
            last_turn = self.state(game).turn + turns
            while not (state := self.state(game)).outcome and state.turn < last_turn:
                name = PAIRS[game][state.to_move]
                if name not in seated:
                    seated[name] = self.sit(name, game, visits)
                self.play_turn(game, *seated[name])
        print(f"  game {game}: turn {state.turn}, {state.outcome or 'goes on'}", flush=True)

    def play_turn(self, game, visit, way):
        turn = self.state(game).turn
        has_looked = False
        while (state := self.state(game)).turn == turn and not state.outcome:
            view = mover_view(state)
            move = choose("expert", view)
            if way is None:
                visit.type(format_action(move))
                wait_until(lambda state=state: self.state(game) != state)
                continue
            visit.until(partial(shows, visit, view))
            if not has_looked:
                has_looked = True
                visit.look()
            way(visit, view, move)
            visit.until(lambda state=state: self.state(game) != state)

    def claim(self):
        """Gus has heard nothing from Hal for over a week."""
        with self.club.on_screen(self.invitations["Gus"]["code"]) as visit:
            for shown, key in (("you can claim it", "1"), ("Claim the game", "a"), ("Wait", "y")):
                visit.look(shown)
                visit.send(key)
            visit.until("Deal code")

    def leave_it_to_hal(self):
        self.play(ABANDONED, 2)
        if self.state(ABANDONED).to_move == 0:
            self.play(ABANDONED, 1)
        wait_until(lambda: self.service.messages("hal"))


def main(round_):
    with Opened(*ANY_PORTS) as round_.club:
        opening = round_.club.opening
        print("day 0: eight are invited, and four games dealt", flush=True)
        round_.invite_and_deal()
        for game in (1, 2, 3):
            round_.play(game, 2)
        round_.leave_it_to_hal()
        round_.club.stop()
    with Opened(days_later=5) as round_.club:
        print("day 5, after SIGTERM", flush=True)
        assert round_.club.opening == opening
        told = len(round_.service.messages("hal"))
        for game in (1, 2, 3):
            round_.play(game, 2)
        round_.club.stop(signal.SIGKILL)
    with Opened(days_later=9) as round_.club:
        print("day 9, after SIGKILL", flush=True)
        assert round_.club.opening == opening
        assert not round_.state(ABANDONED).outcome
        round_.claim()
        for game in (1, 2, 3):
            round_.play(game, TO_THE_END)
        round_.club.stop()
    assert len(round_.service.messages("hal")) == told
    assert round_.state(ABANDONED).outcome.winner == 0
    standings = {one["name"]: one for one in json.loads(club_says("standings", "--json"))}
    for game, pair in PAIRS.items():
        winner = round_.state(game).outcome.winner
        for seat, name in enumerate(pair):
            result = {None: "drawn", seat: "won"}.get(winner, "lost")
            assert standings[name][result] == 1, standings
    print(club_says("standings"), "Hal was told:", *round_.service.messages("hal"), sep="\n")


if __name__ == "__main__":
    with new_home(), chromium() as browser, stand_in() as service:
        main(Round(browser, service))
