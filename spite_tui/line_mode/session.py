"""One seat played by lines: each is answered in turn, and the table's news is told as it comes."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from functools import partial
from typing import NamedTuple

from spite_tui.line_mode import afterwards, answers
from spite_tui.line_mode.guide import guide
from spite_tui.line_mode.lines import LONGEST_LINE
from spite_tui.line_mode.moves import (
    BadLineError,
    Typed,
    Unfinished,
    read_move,
    starts_move,
    words_of,
)
from spite_tui.line_mode.narrator import Narrator, bot_to_move
from spite_tui.play.client import LONGEST_CHAT, Client, Obstacle, Problem, explain
from spite_tui.play.thinking import in_background
from spite_tui.rules.actions import Action, Move, Payoff, Resign
from spite_tui.rules.cards import KING, Card
from spite_tui.rules.legality import centers_for
from spite_tui.words.commands import Keys
from spite_tui.words.names import printable
from spite_tui.words.spoken_table import to_do

_ALIASES = {
    "y": "yes",
    "n": "no",
    "cancel": "no",
    "exit": "quit",
    "menu": "help",
    "rematch": "next",
}
_ON_TURN = ("hint", "resign")
_LINES_REPEATED = 40


async def play_by_lines(
    client: Client,
    lines: AsyncIterator[str],
    write: Callable[[str], None],
    *,
    keys: Keys | None = None,
    confirm_discards: bool = False,
    ring: Callable[[], object] = lambda: None,
) -> bool:
    """Play until `quit` or the end of the lines. Someone else runs the table, and leaves it afterwards.

    `write` gets one line at a time, without its line break. Returns True only if the player asked for the
    exercise after this one. At a hosted table, `ring` is called when the turn comes.
    """
    return await _Session(client, write, keys or Keys(), confirm_discards, ring).run(lines)


class _Offer(NamedTuple):
    """What `yes` would do."""

    accept: Callable[[], Problem | None]


class _Session:
    def __init__(
        self,
        client: Client,
        write: Callable[[str], None],
        keys: Keys,
        confirm_discards: bool,
        ring: Callable[[], object],
    ) -> None:
        self._ring = ring
        self._client, self._write, self._keys, self._confirm_discards = (
            client,
            write,
            keys,
            confirm_discards,
        )
        self._narrator = Narrator(keys)
        self._question: _Offer | Unfinished | None = None
        self._last_said: list[str] = []
        self._saying: list[str] = []
        # Lines read and not yet answered. None is the end of input.
        self._held: deque[str | None] = deque()
        self._wants_next_exercise = self._done = False
        self._now = client.take_updates()[-1]
        self._say(self._narrator.tell(self._now))

    async def run(self, lines: AsyncIterator[str]) -> bool:
        reading: asyncio.Future[str | None] | None = None
        try:
            while not self._done:
                self._catch_up()
                if self._held and not self._must_wait(self._held[0]):
                    await self._answer(self._held.popleft())
                    continue
                # One line is read past a move that waits, in case it calls that move off.
                if (
                    reading is None
                    and len(self._held) < 2
                    and None not in self._held
                    and not bot_to_move(self._now)
                ):
                    reading = asyncio.ensure_future(anext(lines, None))
                await _first_of(self._client, reading)
                if reading and reading.done():
                    self._catch_up()
                    self._hold(reading.result())
                    reading = None
        finally:
            if reading:
                reading.cancel()
        return self._wants_next_exercise

    # Telling

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._saying.append(line)
            self._write(line)
        # A guest who only listens must not fill the memory.
        del self._saying[:-_LINES_REPEATED]

    def _catch_up(self) -> None:
        for update in self._client.take_updates():
            if update.revision != self._now.revision:
                self._question = None
            if update.rings_after(self._now):
                self._ring()
            self._now = update
            self._say(self._narrator.tell(update))

    # Waiting for the turn

    def _hold(self, line: str | None) -> None:
        words = words_of(line or "")
        if line is not None and not words:
            return
        if self._held and words == ("cancel",):
            self._held.clear()
            self._say(["Dropped."])
        elif self._held and words[:1] == ("say",):
            self._held.appendleft(line)
        else:
            self._held.append(line)
            if len(self._held) == 1 and self._must_wait(line) and not bot_to_move(self._now):
                self._say(["That waits for your turn. Type cancel to drop it."])

    def _must_wait(self, line: str | None) -> bool:
        """Bots are quick, so everything waits for them. For a person, only what needs the turn does."""
        now, seat = self._now, answers.own_seat(self._now)
        if bot_to_move(now):
            return True
        turn_will_come = seat in now.ready or not (
            now.may_move or now.over or now.view.players[seat].resigned
        )
        if line is None or not turn_will_come or len(line) > LONGEST_LINE:
            return False
        words = words_of(line)
        return answers.answer(words, now) is None and (
            self._command(words) in _ON_TURN or starts_move(words, self._keys)
        )

    # Answering

    async def _answer(self, line: str | None) -> None:
        if line is None:
            self._done = True
            return
        self._last_said, self._saying = self._saying or self._last_said, []
        try:
            if len(line) > LONGEST_LINE:
                raise BadLineError(f"A line may have {LONGEST_LINE} characters at most.")
            words = words_of(line)
            if words[0] == "say":
                self._chat(line.strip()[len("say") :].strip())
            elif self._command(words) == "hint":
                await self._hint()
            elif words in (("replay",), ("review",)):
                await self._look_back(words[0])
            else:
                self._obey(words)
        except BadLineError as error:
            self._say([str(error)])

    def _command(self, words: tuple[str, ...]) -> str:
        """The name of a command of one word, be it typed as a word or as a key."""
        if len(words) > 1:
            return ""
        word = self._keys.command(words[0]) or words[0]
        return _ALIASES.get(word, word)

    def _obey(self, words: tuple[str, ...]) -> None:
        if (
            isinstance(self._question, _Offer)
            and words in (("y",), ("n",))
            and self._keys.command(words[0])
        ):
            raise BadLineError(f"{words[0]} is also one of your keys. Type yes or no in full.")
        commands: dict[str, Callable[[], None]] = {
            "yes": self._agree,
            "no": self._decline,
            "undo": self._undo,
            "redo": lambda: self._check(self._client.redo()),
            "resign": self._resign,
            "next": self._next,
            "quit": self._quit,
            "again": lambda: self._say(self._last_said),
            "help": lambda: self._say(guide(self._keys, hosted=self._now.setup.hosted)),
        }
        command = self._command(words)
        # The key for the payoff card or a side stack plays it, and its name asks about it.
        answer = answers.answer((command,) if command in ("log", "stacks") else words, self._now)
        if command in commands:
            commands[command]()
        elif answer is not None:
            # "side 2" asks about that stack even while one is being chosen, and a move left open is not forgotten.
            self._say(
                [*answer, self._question.question]
                if isinstance(self._question, Unfinished)
                else answer
            )
        elif isinstance(self._question, Unfinished) and self._finishes(self._question, words):
            return
        elif starts_move(words, self._keys):
            self._move(words)
        else:
            raise BadLineError(
                f"There is no command {printable(' '.join(words))}. Type help for the list."
            )

    def _finishes(self, begun: Unfinished, words: tuple[str, ...]) -> bool:
        """Try the words as the rest of a move. One wrong word is never taken for a move of its own."""
        try:
            self._move(begun.words + words)
        except BadLineError as error:
            if len(words) > 1:
                return False
            raise BadLineError(f"{error} Answer again, or type no.") from error
        return True

    def _move(self, words: tuple[str, ...]) -> None:
        self._need_turn()
        typed = read_move(words, self._now.view, self._keys)
        if isinstance(typed, Unfinished):
            self._question = typed
            self._say([typed.question])
        elif (doubt := self._doubt(typed)) is not None:
            self._offer(typed.move, f"{doubt}Type yes to {to_do(self._now.view, typed.move)}.")
        else:
            self._check(self._client.act(typed.move, self._now.revision))

    def _doubt(self, typed: Typed) -> str | None:
        """Why to ask before a discard, as the table does. The notation is too exact to be a slip."""
        view, move = self._now.view, typed.move
        if not move.is_discard:
            return None
        if not typed.in_notation and centers_for(view, view.card_at(Payoff())):
            return "Your payoff card can be played. "
        if not typed.in_notation and isinstance(move.source, Card) and move.source.rank == KING:
            return "That card is wild. "
        return "" if self._confirm_discards else None

    def _offer(self, action: Action, question: str) -> None:
        self._question = _Offer(partial(self._client.act, action, self._now.revision))
        self._say([question])

    def _agree(self) -> None:
        if isinstance(self._question, Unfinished):
            raise BadLineError(self._question.question)
        if self._question is None:
            raise BadLineError("There is nothing to say yes to.")
        offer, self._question = self._question, None
        self._check(offer.accept())

    def _decline(self) -> None:
        self._say(["Dropped." if self._question else "There is nothing to drop."])
        self._question = None

    async def _hint(self) -> None:
        self._need_turn()
        now = self._now
        if now.brief and not now.brief.answer:
            raise BadLineError("There is no hint here.")
        self._check(self._client.note_hint(now.revision))
        moves: Iterable[Move] = now.brief.answer if now.brief else ()
        if not now.brief:
            # The coach needs numpy, which would delay the first line.
            from spite_tui.coach.hint import hint

            advice = await in_background(partial(hint, now.view, now.setup))
            moves = advice.moves
            self._say([advice.text])
        move = next(iter(moves))
        self._offer(move, f"Type yes to {to_do(now.view, move)}.")

    async def _look_back(self, how: str) -> None:
        game, seat = self._client.finished_game(), answers.own_seat(self._now)
        if game is None:
            raise BadLineError(
                f"There is no {how} here."
                if self._now.brief
                else f"The {how} comes after the game."
            )
        if how == "replay":
            self._say(afterwards.replay(game, seat))
        else:
            self._say(await in_background(partial(afterwards.review, game, seat)))

    def _undo(self) -> None:
        obstacle = self._client.undo()
        if obstacle == Obstacle.MAKES_PRACTICE:
            self._question = _Offer(partial(self._client.undo, as_practice=True))
            self._say([explain(obstacle), "Type yes to take it back."])
        else:
            self._check(obstacle)

    def _resign(self) -> None:
        self._need_turn()
        self._offer(Resign(), "Type yes to resign this game.")

    def _next(self) -> None:
        if not self._now.over:
            raise BadLineError("This game is not over. To give it up, type resign.")
        if self._now.brief:
            self._wants_next_exercise = self._done = True
        else:
            self._client.next_game()

    def _quit(self) -> None:
        self._done = True

    def _chat(self, text: str) -> None:
        if not self._now.setup.hosted:
            raise BadLineError("There is nobody here to chat with.")
        if not 0 < len(text) <= LONGEST_CHAT:
            raise BadLineError(f"Type say and up to {LONGEST_CHAT} characters.")
        self._client.say(text)

    def _need_turn(self) -> None:
        if not self._now.may_move:
            raise BadLineError(
                "The game is over. Type next or quit."
                if self._now.over
                else Obstacle.RESIGNED.value
            )

    def _check(self, problem: Problem | None) -> None:
        if problem == Obstacle.MOVED_ELSEWHERE:
            raise BadLineError("That was not done.")
        if problem is not None:
            raise BadLineError(explain(problem))


async def _first_of(client: Client, reading: asyncio.Future[str | None] | None) -> None:
    """Until there is an update or a line."""
    news: asyncio.Future[str | None] = asyncio.ensure_future(client.wait())
    try:
        await asyncio.wait(
            [news, reading] if reading else [news], return_when=asyncio.FIRST_COMPLETED
        )
    finally:
        news.cancel()
