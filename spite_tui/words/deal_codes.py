"""A deal code as players are shown it."""

import re

from spite_tui.words.names import printable

# A club's deal of the day ends with a secret, so its cards follow from no code that is known.
_CLUB_SECRET = re.compile(r"(?<=\Adaily \d{4}-\d\d-\d\d) club [0-9a-f]{32}\Z")


def without_secret(deal_code: str) -> str:
    return _CLUB_SECRET.sub("", deal_code)


def shown_code(deal_code: str | None) -> str:
    """A club's is withheld even after the game, since others have still to play that deal."""
    return printable(_CLUB_SECRET.sub(", the club's own secret", deal_code or ""))
