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
    def under(variable: str, *usual: str) -> str:
        base = environ.get(variable, "")
        if not os.path.isabs(base):
            base = os.path.join(os.path.expanduser("~"), *usual)
        return os.path.join(base, _NAME)

    if chosen := environ.get("MINESWEEPER_HOME"):
        folder = os.path.abspath(os.path.expanduser(chosen))
    elif platform == "win32":
        folder = under("LOCALAPPDATA", "AppData", "Local")
    elif platform == "darwin":
        folder = under("", "Library", "Application Support")
    else:
        data = under("XDG_DATA_HOME", ".local", "share")
        return Folders(data, under("XDG_CONFIG_HOME", ".config"))
    return Folders(folder, folder)
