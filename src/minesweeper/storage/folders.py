"""Where the history and the settings live."""

import os
import sys
from collections.abc import Mapping
from typing import NamedTuple

_NAME = "minesweeper-curses"


class Folders(NamedTuple):
    data: str
    settings: str

    @property
    def settings_file(self) -> str:
        return os.path.join(self.settings, "settings.ini")


def user_folders(environ: Mapping[str, str] = os.environ, platform: str = sys.platform) -> Folders:
    """By their real paths, since Microsoft Store's Python keeps its files somewhere else."""

    def under(variable: str, *usual: str) -> str:
        base = environ.get(variable, "")
        if not os.path.isabs(base):
            base = os.path.join(os.path.expanduser("~"), *usual)
        return os.path.realpath(os.path.join(base, _NAME))

    if chosen := environ.get("MINESWEEPER_HOME"):
        folder = os.path.realpath(os.path.expanduser(chosen))
    elif platform == "win32":
        folder = under("LOCALAPPDATA", "AppData", "Local")
    elif platform == "darwin":
        folder = under("", "Library", "Application Support")
    else:
        data = under("XDG_DATA_HOME", ".local", "share")
        return Folders(data, under("XDG_CONFIG_HOME", ".config"))
    return Folders(folder, folder)


def make_folder(path: str) -> None:
    """Every folder that this makes is its owner's alone, which os.makedirs does for the last."""
    parent = os.path.dirname(path)
    if parent != path and not os.path.exists(parent):
        make_folder(parent)
    os.makedirs(path, 0o700, exist_ok=True)
