"""What can be done with saved games: the history, and the ways from a stored game to a table or a replay."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from spite_tui.play.finished import FinishedGame
from spite_tui.play.history import finished
from spite_tui.play.record import Record, daily_code
from spite_tui.play.store import StoreError
from spite_tui.server import HostError
from spite_tui.storage.summary import Summary
from spite_tui.storage.toml_files import BadFileError
from spite_tui.ui.local_app import LocalApp
from spite_tui.ui.workers import in_worker
from spite_tui.words.cards import listed
from spite_tui.words.names import printable


class SavedGamesApp(LocalApp):
    # Games given up, which their bots have yet to finish.
    _playing_out: frozenset[int] = frozenset()

    def tell(self, title: str, said: str) -> None:
        from spite_tui.ui.dialogs import Notice

        self.push_screen(Notice(title, printable(said)))

    def confirm(self, title: str, said: str, no: str, yes: str, then: Callable[[], object]) -> None:
        from spite_tui.ui.dialogs import Confirm

        async def ask() -> None:
            if await self.push_screen_wait(Confirm(title, said, no, yes, grave=True)):
                with self.telling_failure():
                    then()

        self.start_flow(ask)

    @contextmanager
    def telling_failure(self) -> Iterator[None]:
        """A file that cannot be used ends the block with a notice."""
        try:
            yield
        except (StoreError, BadFileError, HostError) as error:
            self.tell("That could not be done", str(error))

    # To a table

    def open_stored(self, record: Record) -> None:
        """The one way from a stored game to a table, since a hosted one must not open as hot-seat."""
        if record.setup.hosted:
            self.open_hosted(record)
        else:
            self.play(record)

    def open_hosted(self, record: Record) -> None:
        raise NotImplementedError

    def deal(self, record: Record, start: Callable[[Record], object] | None = None) -> None:
        """Play a new game, or `start` it in some other way, but ask first if that spoils an unfinished one."""
        begin = partial(start or self.play, record)
        try:
            spoiled = self.games.spoiled_by(record.deal_code)
        except StoreError:
            # Nothing can be saved, so nothing is spoiled. The table says so.
            spoiled = []
        if spoiled:
            which = listed([f"game {game.id} ({game.setup.title})" for game in spoiled])
            said = f"Unfinished {which} has the same cards, so dealing them again makes it a practice game."
            self.confirm(
                "Deal the same cards?", said, "Leave it", "Deal, and make both practice", begin
            )
        else:
            begin()

    @property
    def can_play_on(self) -> bool:
        return True

    def play_on(self, game: FinishedGame, actions: int) -> None:
        self.deal(Record(game.setup, game.deal_code, game.actions).again(actions=actions))

    # History

    def open_history(self) -> None:
        from spite_tui.ui.menus.history import HistoryDialog

        if games := self.games.summaries():
            todays = {game.id for game in self.games.of_deal(daily_code())}
            self.push_screen(
                HistoryDialog(games, todays, self._playing_out, self.do_with, self._match_waits)
            )
        else:
            self.tell("History", "No games yet.")

    def _match_waits(self, game: Summary) -> bool:
        with suppress(StoreError):
            return bool(game.match and game.outcome) and self.games.goes_on(game.id)
        return False

    def do_with(self, game: Summary, deed: str) -> None:
        with self.telling_failure():
            if deed == "resume":
                self.open_stored(self.games.load(game.id))
            elif deed in ("again", "other-seat"):
                self.deal(self.games.load_finished(game.id).again(other_seat=deed == "other-seat"))
            elif deed in ("remove", "give-up"):
                self._ask_to_end(game, deed)
            elif ended := finished(self.games.load_finished(game.id)):
                self.open_replay(ended, review=deed == "review")

    def _ask_to_end(self, game: Summary, deed: str) -> None:
        title = f"{'Remove' if deed == 'remove' else 'Give up'} game {game.id}?"
        if any(table.record.id == game.id for table in self.unsaved):
            self.tell(title, "Its last moves are not saved yet. Continue it from the start menu.")
        elif game.removable:
            cause = (
                "You have not moved, so it is removed and counts for nothing."
                if deed == "give-up"
                else ""
            )
            said = f"{cause or 'It goes for good.'} Playing its deal later is practice."
            ends_match = (
                " Its match ends with it." if game.match and game.match.winner is None else ""
            )
            self.confirm(
                title, said + ends_match, "Keep it", "Remove it", partial(self._remove, game.id)
            )
        else:
            said = f"{game.setup.title}, {game.standing}. You resign, and it counts as a loss."
            said += " It scores in its match." if game.match else ""
            self.confirm(
                title,
                said,
                "Keep it",
                "Give it up",
                partial(in_worker, self, partial(self._give_up, game.id)),
            )

    def _remove(self, game_id: int) -> None:
        self.games.remove(game_id)
        self.games_changed()

    async def _give_up(self, game_id: int) -> None:
        """A seat resigns on its own turn, and at a larger table the bots then play on."""
        self._playing_out |= {game_id}
        with self.telling_failure():
            try:
                self.games_changed()
                table = self.table_for(self.games.load(game_id))
                table.resign(table.record.setup.people[0])
                await table.play_bots()
            finally:
                self._playing_out -= {game_id}
            self.games_changed()
            if table.unsaved_because:
                raise StoreError(table.unsaved_because)

    def games_changed(self) -> None:
        """Bring the open menus up to date."""
        from spite_tui.ui.menus.history import HistoryDialog

        for screen in self.screen_stack:
            if isinstance(screen, HistoryDialog):
                screen.show(self.games.summaries(), self._playing_out)
