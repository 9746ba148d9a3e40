"""Reading TOML that people have typed."""

import re
from pathlib import Path
from typing import Any

LARGEST = 1_000_000
_BOOLEAN = re.compile(r"^([\w. \t-]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


class BadFileError(Exception):
    """A file that cannot be used. The message names it and the cause."""

    def __init__(self, file: Path, cause: object) -> None:
        super().__init__(f"{file}: {cause}")


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST + 1)
        if len(data) > LARGEST:
            raise BadFileError(file, "files over 1 MB are refused")
        # TOML alone would reject `True`.
        return _BOOLEAN.sub(lambda found: found[1] + found[2].lower(), data.decode("utf-8-sig"))
    except OSError as error:
        raise BadFileError(file, error.strerror) from error
    except UnicodeDecodeError as error:
        raise BadFileError(file, "it is not UTF-8 text; save it as UTF-8") from error


def read_toml(file: Path) -> dict[str, Any]:
    import tomllib

    text = read_text(file)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        advice = "; text needs quotes" if "Invalid value" in str(error) else ""
        raise BadFileError(file, f"it is not valid TOML: {error}: {line.strip()[:60]!r}{advice}") from error
