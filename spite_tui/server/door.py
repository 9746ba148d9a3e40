"""The SSH server. It lets an invitation in to a seat, and turns everything else away."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress

import asyncssh

from spite_tui.server.limits import Limits
from spite_tui.server.link import PARTING, Link

NOT_INVITED = "That is not an invitation to this table. Ask the host for your line."
_ENVIRONMENT = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


class Door:
    """`is_invited` judges a code. `admit` is given a session that has started, with the code that opened it."""

    def __init__(
        self,
        key: asyncssh.SSHKey,
        limits: Limits,
        is_invited: Callable[[str], bool],
        admit: Callable[[Link, str], None],
    ) -> None:
        self._key, self.limits, self.is_invited, self.admit = key, limits, is_invited, admit
        self._listeners: list[asyncssh.SSHAcceptor] = []
        self._callers: list[_Caller] = []  # oldest first

    async def open(self, sockets: Iterable[socket.socket]) -> None:
        # It logs user names below this level, and here a user name is an invitation.
        asyncssh.set_log_level(logging.WARNING)
        for listening in sockets:
            listener = await asyncssh.listen(
                sock=listening,
                server_factory=lambda: _Caller(self),
                server_host_keys=[self._key],
                server_version="spite",
                config=None,
                encoding=None,
                line_editor=False,
                gss_host=None,
                agent_forwarding=False,
                accept_env=_ENVIRONMENT,
                max_sessions=1,
                keepalive_interval=self.limits.keepalive_seconds,
                keepalive_count_max=3,
                # asyncssh's own two limits give no reason, and the second turns away the newcomer.
                login_timeout=0,
                max_startups=None,
            )
            self._listeners.append(listener)

    async def close(self, reason: str) -> None:
        """Stop listening, end every connection, and give each a moment to get its last words."""
        for listener in self._listeners:
            listener.close()
        for caller in self._callers:
            caller.dismiss(reason)
        await asyncio.gather(*(caller.connection.wait_closed() for caller in self._callers))

    def arrived(self, caller: "_Caller") -> None:
        """A full door drops the oldest caller from the busiest address, so that a crowd cannot lock a guest out."""
        self._callers.append(caller)
        waiting = [other for other in self._callers if other.is_waiting]
        if len(waiting) > self.limits.waiting_connections:
            crowds = Counter(other.origin for other in waiting)
            dropped = max(waiting, key=lambda other: (crowds[other.origin], other.gave_wrong_code))
            dropped.dismiss(
                f"More than {self.limits.waiting_connections} connections are waiting. Try again."
            )

    def left(self, caller: "_Caller") -> None:
        with suppress(ValueError):
            self._callers.remove(caller)


class _Caller(asyncssh.SSHServer):
    """One connection. It has no password, key or forwarding to ask for: asyncssh refuses what is not overridden."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, door: Door) -> None:
        self._door, self._code = door, ""
        self.origin, self.is_waiting, self.gave_wrong_code = "", True, False
        self._link: Link | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._watching: asyncio.Task[None] | None = None

    def dismiss(self, reason: str) -> None:
        if self._watching and self._link:
            self._link.end(reason, 0)
        else:
            self.is_waiting = False
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason.replace("\n", " "))

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.origin = conn, (conn.get_extra_info("peername") or ("",))[0]
        seconds = self._door.limits.login_seconds
        late = f"Logging in took more than {seconds:g} seconds. Try again."
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.dismiss, late)
        self._door.arrived(self)

    def connection_lost(self, exc: Exception | None) -> None:  # noqa: ARG002
        for pending in (self._deadline, self._watching):
            if pending:
                pending.cancel()
        self._door.left(self)

    async def begin_auth(self, username: str) -> bool:
        """Returns whether more is needed, and nothing more can be given. A connection has one try."""
        if not self.gave_wrong_code and self._door.is_invited(username):
            self._code = username
            return False
        self.gave_wrong_code = True
        with suppress(TimeoutError):
            await asyncio.wait_for(
                self.connection.wait_closed(), self._door.limits.wrong_code_seconds
            )
        self.dismiss(NOT_INVITED)
        return True

    def session_requested(self) -> Link | bool:
        if self._link:
            return False
        self._link = Link(self.connection, self._door.limits, self._started)
        return self._link

    def _started(self, link: Link) -> None:
        if self._deadline:
            self._deadline.cancel()
        self.is_waiting, self._watching = False, asyncio.create_task(self._hang_up_after(link))
        self._door.admit(link, self._code)

    async def _hang_up_after(self, link: Link) -> None:
        await link.ended.wait()
        await asyncio.sleep(PARTING)
        self.connection.abort()
