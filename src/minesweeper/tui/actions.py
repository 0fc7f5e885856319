"""The one table of actions. It feeds the key bindings, the key bar, the help and the docs."""

from collections.abc import Mapping
from typing import NamedTuple

Keys = tuple[str, ...]


class Action(NamedTuple):
    keys: Keys
    help: str
    screens: tuple[str, ...] = ("board",)


_EVERYWHERE = ("board", "start", "review", "list")
_MOVES = ("up", "down", "left", "right")

ACTIONS = {
    "up": Action(("Up", "k"), "move up", _EVERYWHERE),
    "down": Action(("Down", "j"), "move down", _EVERYWHERE),
    "left": Action(("Left", "h"), "move left", _EVERYWHERE),
    "right": Action(("Right", "l"), "move right", _EVERYWHERE),
    "row_start": Action(("Home",), "first column", _EVERYWHERE),
    "row_end": Action(("End",), "last column", _EVERYWHERE),
    "page_up": Action(("PageUp",), "a screen up", _EVERYWHERE),
    "page_down": Action(("PageDown",), "a screen down", _EVERYWHERE),
    "go_to": Action(("g",), "go to a row and column"),
    "next_hidden": Action(("Tab",), "next square by a clue"),
    "reveal": Action(("Space", "Enter"), "reveal, or chord", ("board", "review", "list")),
    "flag": Action(("f",), "flag or unflag"),
    "mines": Action(("m",), "show the mines"),
    "odds": Action(("o",), "show the odds"),
    "hint": Action(("t",), "hint; again for more"),
    "undo": Action(("u",), "take back a move"),
    "write": Action(("w",), "write board to a file"),
    "pause": Action(("p",), "pause"),
    "continue": Action(("c",), "play on after the bonus", ("board", "start", "review")),
    "review": Action(("r",), "review, after an ending", ("board", "start", "list")),
    "new": Action(("s",), "new game", ("board", "start")),
    "back": Action(("Esc",), "close, or start screen", _EVERYWHERE),
    "help": Action(("?",), "this help", _EVERYWHERE),
    "quit": Action(("q",), "quit", _EVERYWHERE),
    "statistics": Action(("t",), "statistics", ("start",)),
    "next_mistake": Action(("n",), "next mistake", ("review",)),
}


class Bindings:
    def __init__(self, remapped: Mapping[str, Keys] | None = None) -> None:
        self.keys = {name: action.keys for name, action in ACTIONS.items()} | dict(remapped or {})
        self._actions = {
            (screen, key): name
            for name, keys in self.keys.items()
            for key in keys
            for screen in ACTIONS[name].screens
        }

    def action(self, screen: str, key: str) -> str | None:
        return self._actions.get((screen, key.lower() if len(key) == 1 else key))

    def label(self, action: str) -> str:
        """The key that the screen names for an action; 'move' stands for the four directions."""
        if action != "move":
            return key_label(self.keys[action][0])
        labels = [self.label(direction) for direction in _MOVES]
        return "Arrows" if labels == ["Up", "Down", "Left", "Right"] else "/".join(labels)

    def labels(self, action: str) -> str:
        return " ".join(map(key_label, self.keys[action]))


def key_label(key: str) -> str:
    return key.upper() if len(key) == 1 else key
