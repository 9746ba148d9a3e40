"""Spite and Malice in the terminal."""


class SpiteError(Exception):
    """Something that was asked for cannot be done. The message names the cause, for the player.

    `advice` names the options that would help. It is for the command line, since a menu has none.
    """

    def __init__(self, cause: str, *, advice: str = "") -> None:
        super().__init__(cause)
        self.advice = advice
