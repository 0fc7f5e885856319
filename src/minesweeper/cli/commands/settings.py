"""`minesweeper settings`"""

import os
import sys

from minesweeper.cli.arguments import Parser
from minesweeper.formats.text import printable
from minesweeper.storage.folders import user_folders
from minesweeper.tui.preferences import example_settings, load_preferences


def run(arguments: list[str]) -> int:
    Parser("settings", "Print where settings.ini is, and an example.").parse_args(arguments)
    path = user_folders().settings_file
    state = "are in" if os.path.exists(path) else "go in this file, which does not exist yet"
    print(f"# Your settings {state}:\n# {printable(path)}")
    print("# Below is every setting at its default. Any line may be left out.\n")
    print(example_settings())
    for error in load_preferences(path).errors:
        print(f"minesweeper: {error}", file=sys.stderr)
    return 0
