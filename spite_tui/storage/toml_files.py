"""Reading TOML that people have typed, or pasted from an e-mail."""

import re
from pathlib import Path
from typing import Any

from spite_tui import SpiteError
from spite_tui.storage.journals import DATABASE_MAGIC

LARGEST = 1_000_000
# Each dot or bracket can nest a level deeper, and the parser's work grows as the depth squared.
MOST_NESTING = 100
_BOOLEAN = r"(?im)^([\w. \t-]+=[ \t]*)(true|false)\b"
_QUOTED_OR_COMMENT = (
    r'''(?s)"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"""
)
_CURLY = "[“”„‘’«»]"
_UNCLOSED = "has a quote that does not close; mend it, or join a line that was wrapped"
# What a faulty line has outside its quotes, and what to say of it.
_CAUSES = (
    (_CURLY, "has curly quotes; type straight ones"),
    ("[\u00a0\u2007\u202f]", "has a no-break space; type an ordinary one"),
    ("[\u2000-\u200f\u2060\u3000\ufeff]", "has an unusual or invisible space; type the line again"),
    ("^[ \t]*```", "is a code fence; remove it"),
    ("^[ \t]*>", "starts with an e-mail's quote mark; remove it"),
    ("(?i)=[ \t]*(yes|no|on|off)[ \t\r]*$", "has a bare yes or no; write true or false"),
    (r"=[ \t]*[^\W\d]", "has a bare word; text needs quotes"),
)


class BadFileError(SpiteError):
    """A file that cannot be used. The message names it and the cause."""

    def __init__(self, file: Path, cause: object) -> None:
        text = str(cause)
        # It may quote a value of any length.
        if len(text) >= 400:
            text = f"{text[:200]}...{text[-150:]}"
        super().__init__(f"{file}: {text}")


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST + 1)
        if data.startswith(DATABASE_MAGIC):
            raise BadFileError(file, "it is a database, not text; `spite restore` takes a backup")
        if len(data) > LARGEST:
            raise BadFileError(file, "files over 1 MB are refused")
        # TOML alone would reject `True`.
        return re.sub(_BOOLEAN, lambda found: found[1] + found[2].lower(), data.decode("utf-8-sig"))
    except OSError as error:
        raise BadFileError(file, error.strerror) from error
    except UnicodeDecodeError as error:
        raise BadFileError(file, "it is not UTF-8 text; save it as UTF-8") from error


def read_toml(file: Path) -> dict[str, Any]:
    return parse_toml(read_text(file), file)


def parse_toml(text: str, file: Path) -> dict[str, Any]:
    # Most starts have no settings file, and so need not spend 3 ms on this.
    import tomllib

    if sum(map(re.sub(_QUOTED_OR_COMMENT, "", text).count, ".[{")) > MOST_NESTING:
        raise BadFileError(
            file, f"files with over {MOST_NESTING} dots and brackets outside quotes are refused"
        )
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadFileError(file, f"it is not valid TOML: {_fault(text, str(error))}") from error


def _fault(text: str, complaint: str) -> str:
    """The faulty line and its cause: in our words for the usual slips, else in the parser's."""
    place = re.search(r"at line (\d+)", complaint)
    last_line = text.rstrip().count("\n") + 1
    number = int(place[1]) if place else last_line
    line = text.split("\n")[number - 1]
    if "\r" in line.rstrip():
        return "its lines end in CR alone; save it with LF or CRLF"
    bare = re.sub(_QUOTED_OR_COMMENT, "", line)
    cause = next((cause for pattern, cause in _CAUSES if re.search(pattern, bare)), None)
    if cause is None and re.match(r"Illegal character '\\n'|Unterminated string", complaint):
        cause = _CAUSES[0][1] if re.search(_CURLY, line) else _UNCLOSED
    shown = repr(line.strip(" \t\r")[:60])
    if cause is None:
        return f"{complaint}: {shown}"
    return f"line {number}, {shown}, {cause}"
