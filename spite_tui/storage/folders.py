"""Where the files live."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_FOLDERS = PlatformDirs("spite-tui", appauthor=False)


def _home_or(usual: Path) -> Path:
    return Path(os.environ.get("SPITE_HOME") or usual).expanduser().absolute()


def database_file() -> Path:
    return _home_or(_FOLDERS.user_data_path) / "games.db"


def settings_file() -> Path:
    return _home_or(_FOLDERS.user_config_path) / "settings.toml"
