"""Making one seat's moves from typed words, with the questions that come before some of them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from spite_tui.coach.advice import Hint, HintLine, ask_for_hint, discard_warning, rest_of_hint
from spite_tui.line_mode.console import Console
from spite_tui.line_mode.moves import BadLineError, Typed, Unfinished, read_move
from spite_tui.play.client import Cause, Client, Obstacle, Problem, Update, explain
from spite_tui.rules.actions import Move
from spite_tui.words.commands import Keys
from spite_tui.words.spoken_table import to_do


class Offer(NamedTuple):
    """What `yes` would do."""

    accept: Callable[[], Problem | None]
    outlasts_moves: bool = False  # those of other seats


class Mover:
    """Turns words into one seat's actions.

    What cannot be done raises BadLineError, with the reason.
    """

    def __init__(
        self, client: Client, console: Console, now: Update, keys: Keys, *, confirm_discards: bool
    ) -> None:
        self.question: Offer | Unfinished | None = None
        self._client = client
        self._console = console
        self._now = now
        self._keys = keys
        self._confirm_discards = confirm_discards
        self._hint: HintLine = ()
        self._made: Move | None = None  # until its update comes

    def see(self, update: Update) -> None:
        """A question or a hint lapses when the table that it was about has changed."""
        if update.revision != self._now.revision:
            self._hint = rest_of_hint(self._hint, self._made)
            self._made = None
            same_game = update.cause != Cause.OPENED and not update.over
            outlasts = isinstance(self.question, Offer) and self.question.outlasts_moves
            if not (same_game and outlasts):
                self.question = None
        self._now = update

    def move(self, words: tuple[str, ...]) -> None:
        self._need_turn()
        typed = read_move(words, self._now.view, self._keys)
        if isinstance(typed, Unfinished):
            self.question = typed
            self._console.say(typed.question)
        elif doubt := self._doubt(typed):
            self._offer_move(typed.move, doubt)
        elif typed.move.is_discard and self._confirm_discards:
            self._offer_move(typed.move)
        else:
            self._check(self._make(typed.move, self._now.revision))

    def finish_move(self, words: tuple[str, ...]) -> bool:
        """Try the words as the rest of a move. One wrong word is never a move of its own."""
        if not isinstance(self.question, Unfinished):
            return False
        try:
            self.move(self.question.words + words)
        except BadLineError as error:
            if len(words) > 1:
                return False
            raise BadLineError(f"{error} Answer again, or type no.") from error
        return True

    def agree(self) -> None:
        offer = self.question
        if isinstance(offer, Unfinished):
            raise BadLineError(offer.question)
        if offer is None:
            raise BadLineError("There is nothing to say yes to.")
        self.question = None
        self._check(offer.accept())

    async def hint(self) -> None:
        self._need_turn()
        hint = await ask_for_hint(self._client, self._now)
        if not isinstance(hint, Hint):
            self._check(hint)
            return
        self._hint = hint.line
        if hint.reasons:
            self._console.say(hint.reasons)
        self._offer_move(hint.line[0])

    def undo(self) -> None:
        self.question = None
        obstacle = self._client.undo()
        if obstacle == Obstacle.MAKES_PRACTICE:
            self.question = Offer(partial(self._client.undo, as_practice=True))
            self._console.say(explain(obstacle), "Type yes to take it back.")
        else:
            self._check(obstacle)

    def redo(self) -> None:
        self.question = None
        self._check(self._client.redo())

    def resign(self, in_words: str) -> None:
        """In anyone's turn."""
        self._need_game()
        self.question = Offer(partial(self._client.resign, self._now.revision), outlasts_moves=True)
        self._console.say(f"Type yes to {in_words}.")

    def _doubt(self, typed: Typed) -> str | None:
        """Why to ask before a discard, as the table does. Notation is too exact to be a slip."""
        if typed.in_notation:
            return None
        return discard_warning(self._now.view, typed.move, self._hint)

    def _make(self, move: Move, revision: int) -> Problem | None:
        problem = self._client.act(move, revision)
        if problem is None:
            self._made = move
            self.question = None
        return problem

    def _offer_move(self, move: Move, doubt: str = "") -> None:
        self.question = Offer(partial(self._make, move, self._now.revision))
        self._console.say(f"{doubt} Type yes to {to_do(self._now.view, move)}.".strip())

    def _need_game(self) -> None:
        now = self._now
        if now.over:
            raise BadLineError("The game is over. Type next or quit.")
        if now.view.seat is not None and now.view.players[now.view.seat].resigned:
            raise BadLineError(explain(Obstacle.RESIGNED))

    def _need_turn(self) -> None:
        self._need_game()
        if not self._now.may_move:
            raise BadLineError(self._now.paused_because or "It is not your turn.")

    def _check(self, problem: Problem | None) -> None:
        # The table's own news tells the rest of that.
        if problem == Obstacle.MOVED_ELSEWHERE:
            raise BadLineError("That was not done.")
        if problem is not None:
            raise BadLineError(explain(problem))
