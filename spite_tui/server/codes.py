"""The secret in an invitation."""

import secrets
from collections.abc import Mapping
from typing import Annotated, TypeVar

import msgspec

Holder = TypeVar("Holder")
Code = Annotated[str, msgspec.Meta(pattern=r"\A[0-9]{5}(-[0-9]{5}){4}\Z")]


def new_code() -> str:
    """25 digits, which is 83 bits. Digits can be read aloud in any language, with no spelling."""
    return "-".join(f"{secrets.randbelow(10**5):05}" for _ in range(5))


def holder_of(offered: str, codes: Mapping[Holder, str]) -> Holder | None:
    """Whose code that is, with or without its dashes. All are compared, each in constant time."""
    digits = _digits(offered)
    matches = [
        holder for holder, code in codes.items() if secrets.compare_digest(digits, _digits(code))
    ]
    return next(iter(matches), None)


def _digits(code: str) -> bytes:
    return code.replace("-", "").encode(errors="replace")
