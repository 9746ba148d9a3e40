"""What one connection may ask of the host. docs/hosting.md states these."""

from time import monotonic

from msgspec import Struct

_SECONDS_TO_REFILL = 10


class Limits(Struct, frozen=True):
    waiting_connections: int = 32  # those with no seat yet; each seat has one more
    login_seconds: float = 60  # long enough to compare a fingerprint
    wrong_code_seconds: float = 2
    silent_seconds: float = 60  # without an answer to a keepalive
    columns: int = 500
    rows: int = 200
    # These two are the bursts of an `Allowance`.
    input_bytes: int = 64 * 1024
    presses: int = 1000  # keys, clicks, resizes and lines
    unread_output: int = 1024 * 1024


class Allowance:
    """A token bucket: `burst` can be spent at once, and a tenth of it comes back each second."""

    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._left = float(burst)
        self._counted_at = monotonic()

    def spend(self, amount: int) -> bool:
        """Whether there was that much left."""
        now = monotonic()
        refilled = (now - self._counted_at) * self._burst / _SECONDS_TO_REFILL
        self._counted_at = now
        self._left = min(self._burst, self._left + refilled) - amount
        return self._left >= 0
