"""Where the files live."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

from spite_tui.play.store import StoreError

_FOLDERS = PlatformDirs("spite-tui", appauthor=False)


def _home_or(usual: Path) -> Path:
    home = Path(os.environ.get("SPITE_HOME") or usual)
    try:
        return home.expanduser().absolute()
    except RuntimeError as error:
        raise StoreError(
            f"{home}: there is no home folder {home.parts[0]}. Set SPITE_HOME to a full path."
        ) from error
    except OSError as error:
        raise StoreError(
            f"{home}: the current folder is gone. Set SPITE_HOME to a full path."
        ) from error


def database_file() -> Path:
    return _home_or(_FOLDERS.user_data_path) / "games.db"


def settings_file() -> Path:
    return _home_or(_FOLDERS.user_config_path) / "settings.toml"


def reviews_folder() -> Path:
    return database_file().with_name("reviews")
