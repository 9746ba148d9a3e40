"""The SSH transport. The user name is the invitation, and a shell is the only thing granted."""

import asyncio
import logging
import socket
from collections.abc import Iterable, Mapping
from contextlib import suppress

import asyncssh

from spite_tui.server.entrance import Caller, Entrance
from spite_tui.server.farewell import Farewell, FarewellKind
from spite_tui.server.limits import Limits
from spite_tui.server.terminal import Terminal

_ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
_UNANSWERED_KEEPALIVES = 3
_COME_BACK = "The same command brings you back to your seat."
_ADVICE = {
    FarewellKind.LEFT: _COME_BACK,
    FarewellKind.CUT_OFF: _COME_BACK,
    FarewellKind.CLOSED: "The same command brings you back when it opens again.",
    FarewellKind.BUSY: "Try again.",
}
_NO_COMMANDS = (
    "This table runs no commands. Give ssh none, "
    "and if your ssh config sets one, add: -o RemoteCommand=none\r\n"
)
# What ssh itself exits with when it is refused.
_REFUSED = 255


class SshServer:
    def __init__(self, entrance: Entrance, key: asyncssh.SSHKey) -> None:
        self._entrance = entrance
        self._key = key
        self._acceptors: list[asyncssh.SSHAcceptor] = []

    async def open(self, sockets: Iterable[socket.socket]) -> None:
        # It logs user names below this level, and here a user name is an invitation.
        asyncssh.set_log_level(logging.WARNING)
        silent_seconds = self._entrance.limits.silent_seconds
        for listening in sockets:
            acceptor = await asyncssh.listen(
                sock=listening,
                server_factory=lambda: _SshConnection(self._entrance),
                server_host_keys=[self._key],
                server_version="spite",
                config=None,
                encoding=None,
                line_editor=False,
                gss_host=None,
                agent_forwarding=False,
                accept_env=_ENVIRONMENT,
                max_sessions=1,
                keepalive_interval=silent_seconds / (_UNANSWERED_KEEPALIVES + 1),
                keepalive_count_max=_UNANSWERED_KEEPALIVES,
                # The entrance has these two limits. asyncssh's own would give no reason.
                login_timeout=0,
                max_startups=None,
            )
            self._acceptors.append(acceptor)

    def stop_listening(self) -> None:
        for acceptor in self._acceptors:
            acceptor.close()


def _last_words(farewell: Farewell) -> list[str]:
    if farewell.kind in _ADVICE:
        return [farewell.reason, _ADVICE[farewell.kind]]
    return [farewell.reason]


class _SshConnection(asyncssh.SSHServer):
    """One client's connection.

    It takes no password, key or forwarding: asyncssh refuses what is not overridden.
    """

    _connection: asyncssh.SSHServerConnection
    _caller: Caller

    def __init__(self, entrance: Entrance) -> None:
        self._entrance = entrance
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        origin, *_ = conn.get_extra_info("peername") or ("",)
        self._caller = self._entrance.arrive(origin, turn_away=self._turn_away, abort=conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:  # noqa: ARG002
        self._caller.left()

    def _turn_away(self, farewell: Farewell) -> None:
        words = " ".join(_last_words(farewell))
        if farewell.kind == FarewellKind.NOT_INVITED:
            # Dropbear shows a banner, but not the reason for a disconnect.
            self._connection.send_auth_banner(f"{words}\r\n")
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, words)

    async def begin_auth(self, username: str) -> bool:
        """Returns whether more is needed, and nothing more can be given."""
        return not await self._caller.offer(username)

    def session_requested(self) -> "_SshSession | bool":
        if self._has_session:
            return False
        self._has_session = True
        return _SshSession(self._connection, self._caller, self._entrance.limits)


class _SshSession(asyncssh.SSHServerSession[bytes]):
    """Passes what asyncssh reports on to a terminal."""

    _channel: asyncssh.SSHServerChannel[bytes]
    _terminal: "SshTerminal"

    def __init__(
        self, connection: asyncssh.SSHServerConnection, caller: Caller, limits: Limits
    ) -> None:
        self._connection = connection
        self._caller = caller
        self._limits = limits
        self._asked_for_command = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._terminal = SshTerminal(self._connection, chan, self._limits)
        # So that `resume_writing` tells when the queue has emptied.
        chan.set_write_buffer_limits(high=1, low=0)

    def pty_requested(
        self,
        term_type: str,  # noqa: ARG002
        term_size: tuple[int, int, int, int],
        term_modes: Mapping[int, int],  # noqa: ARG002
    ) -> bool:
        columns, rows, _, _ = term_size
        self._terminal.open_window(columns, rows)
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:  # noqa: ARG002
        """Nothing is run. The request is granted only so that it can be refused in words."""
        self._asked_for_command = True
        return True

    def session_started(self) -> None:
        if self._asked_for_command:
            self._terminal.lost()
            self._channel.write_stderr(_NO_COMMANDS.encode())
            self._channel.exit(_REFUSED)
            return
        sent = self._channel.get_environment_bytes()
        environment = {name.decode(): sent[name].decode(errors="replace") for name in sent}
        environment["TERM"] = self._channel.get_terminal_type() or ""
        self._terminal.environment = environment
        self._caller.enter(self._terminal)

    def terminal_size_changed(
        self,
        width: int,
        height: int,
        pixwidth: int,  # noqa: ARG002
        pixheight: int,  # noqa: ARG002
    ) -> None:
        self._terminal.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:  # noqa: ARG002
        self._terminal.feed(data)

    def eof_received(self) -> bool:
        self._terminal.end_input()
        return True

    def resume_writing(self) -> None:
        self._terminal.judge_pace()

    def connection_lost(self, exc: Exception | None) -> None:  # noqa: ARG002
        self._terminal.lost()


class SshTerminal(Terminal):
    def __init__(
        self,
        connection: asyncssh.SSHServerConnection,
        channel: asyncssh.SSHServerChannel[bytes],
        limits: Limits,
    ) -> None:
        super().__init__(limits)
        self._connection = connection
        self._channel = channel
        self._asking: set[asyncio.Task[None]] = set()

    def ring(self) -> None:
        """On standard error, so that a pipe gets only sentences."""
        with suppress(BrokenPipeError):
            self._channel.write_stderr(b"\a")

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _unsent(self) -> int:
        return self._channel.get_write_buffer_size()

    def _ask_for_receipt(self) -> None:
        asking = asyncio.create_task(self._keepalive())
        self._asking.add(asking)
        asking.add_done_callback(self._asking.discard)

    async def _keepalive(self) -> None:
        # asyncssh has no public way to send one and hear the answer, so its version is capped.
        await self._connection._make_global_request(b"keepalive@openssh.com")  # noqa: SLF001
        self.take_receipt()

    def _hang_up(self, farewell: Farewell) -> None:
        newline = "\r\n" if self.window else "\n"
        words = "".join(line + newline for line in _last_words(farewell))
        self._send((self.restore + words).encode())
        in_good_order = farewell.kind in (FarewellKind.LEFT, FarewellKind.CLOSED)
        self._channel.exit(0 if in_good_order else 1)
