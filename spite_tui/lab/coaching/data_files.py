"""The coach's files of JSON, whose parts are measured one at a time."""

from pathlib import Path

import msgspec


def replace_part(file: Path, key: str, measured: object) -> None:
    data = msgspec.json.decode(file.read_bytes()) | {key: measured}
    file.write_bytes(msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n")
