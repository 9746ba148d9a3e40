"""What a club and each of its members may have and ask for. docs/club.md states these."""

from msgspec import Struct

USUAL_DAYS = 7
MOST_DAYS = 365


class ClubLimits(Struct, frozen=True):
    members: int = 1000
    # For each member, both of the unfinished games in which they have moved, and of those that
    # they have dealt and not moved in. Only dealing another is refused.
    open_games: int = 50
    hints_an_hour: int = 120
    retries_an_hour: int = 120  # mistakes tried again
    reviews_an_hour: int = 30
    reviews_waiting: int = 8  # in the whole club, with the one that is being made
    settings_bytes: int = 16 * 1024
