"""What one connection may ask of the host. docs/hosting.md states these."""

from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class Limits:
    waiting_connections: int = 32  # those with no seat yet; each seat has one more
    login_seconds: float = 60  # long enough to compare a fingerprint
    wrong_code_seconds: float = 2
    keepalive_seconds: float = 15
    columns: int = 500
    rows: int = 200
    # Input may come in a burst of this much, and for as long as it likes at a tenth of it each second.
    input_bytes: int = 64 * 1024
    presses: int = 1000  # keys, clicks, resizes and lines
    unread_output: int = 1024 * 1024


class Allowance:
    """A token bucket, which fills from empty in ten seconds."""

    def __init__(self, burst: int) -> None:
        self._burst, self._left, self._at = burst, float(burst), monotonic()

    def spend(self, amount: int) -> bool:
        """Whether there was that much left."""
        earlier, self._at = self._at, monotonic()
        self._left = min(self._burst, self._left + (self._at - earlier) * self._burst / 10) - amount
        return self._left >= 0
