"""Where the user's files and the game's own data live."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def config_dir() -> Path:
    """The folder of the settings file. It may not exist yet."""
    return _user_dir("user_config_dir")


def data_dir() -> Path:
    """The folder of saved games, statistics and downloaded models. It may not exist yet."""
    return _user_dir("user_data_dir")


def bundled(name: str) -> Path:
    """A folder shipped with the game: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "_data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def is_packaged() -> bool:
    """Whether we are running as voice99.exe, to which pip can't add packages."""
    return hasattr(sys, "frozen")


def _user_dir(kind: str) -> Path:
    if home := os.environ.get("VOICE99_HOME"):
        # Unlike `Path.expanduser`, this doesn't raise on a user who doesn't exist.
        return Path(os.path.expanduser(home))  # noqa: PTH111
    import platformdirs

    return Path(getattr(platformdirs.PlatformDirs("voice99", appauthor=False), kind))
