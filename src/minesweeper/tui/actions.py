"""The one table of actions. It feeds the key bindings, the key bar, the help and the docs."""

from collections.abc import Mapping
from typing import NamedTuple

Keys = tuple[str, ...]


class Action(NamedTuple):
    keys: Keys
    help: str
    screens: tuple[str, ...] = ("board",)
    # A settings.ini may be older than an action, or than its use on some screen. So that no such
    # file changes its meaning, these take a key only where no other action has it.
    gives_way: bool = False
    also_on: tuple[str, ...] = ()

    @property
    def every_screen(self) -> tuple[str, ...]:
        return self.screens + self.also_on


_EVERYWHERE = ("board", "start", "review", "list", "analysis")
_BOTH_BOARDS = ("board", "analysis")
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
    "go_to": Action(("g",), "go to a row and column", _BOTH_BOARDS),
    "next_hidden": Action(("Tab",), "next square by a clue", _BOTH_BOARDS),
    "previous_hidden": Action(
        ("BackTab",), "previous square by a clue", _BOTH_BOARDS, gives_way=True
    ),
    "jump_up": Action(("ShiftUp",), "jump up", _BOTH_BOARDS, gives_way=True),
    "jump_down": Action(("ShiftDown",), "jump down", _BOTH_BOARDS, gives_way=True),
    "jump_left": Action(("ShiftLeft",), "jump left", _BOTH_BOARDS, gives_way=True),
    "jump_right": Action(("ShiftRight",), "jump right", _BOTH_BOARDS, gives_way=True),
    "reveal": Action(("Space", "Enter"), "reveal, or chord", ("board", "review", "list")),
    "flag": Action(("f",), "flag or unflag", _BOTH_BOARDS),
    "mines": Action(("m",), "show the mines", _BOTH_BOARDS),
    "odds": Action(("o",), "show the odds", also_on=("review",)),
    "hint": Action(("t",), "hint; next page", _BOTH_BOARDS, also_on=("review",)),
    "page_before": Action(
        ("b", "Backspace"), "the page before", (*_BOTH_BOARDS, "review"), gives_way=True
    ),
    "zoom": Action(("z",), "large or small tiles", (*_BOTH_BOARDS, "review"), gives_way=True),
    "undo": Action(("u",), "take back a move", _BOTH_BOARDS),
    "write": Action(("w",), "write board to a file", _BOTH_BOARDS),
    "pause": Action(("p",), "pause"),
    "continue": Action(("c",), "play on after the bonus", (*_BOTH_BOARDS, "start", "review")),
    "review": Action(("r",), "review, after an ending", ("board", "start", "list")),
    "new": Action(("s",), "new game", ("board", "start")),
    "restart": Action(("F2",), "new game, at once", ("board", "start", "review"), gives_way=True),
    "again": Action(("a",), "the same board again", gives_way=True),
    "figures": Action(("n",), "figures, after an ending", gives_way=True),
    "share": Action(("i",), "copy the game ID", _BOTH_BOARDS, gives_way=True),
    "learn": Action(("e",), "learn and practise", ("board", "start", "list"), gives_way=True),
    "analyse": Action(("y",), "analyse the position", ("board", "start", "review"), gives_way=True),
    "settings": Action(("v", "F5"), "settings", ("board", "start"), gives_way=True),
    "back": Action(("Esc",), "close, or start screen", _EVERYWHERE),
    "help": Action(("?",), "this help", _EVERYWHERE),
    "quit": Action(("q",), "quit", _EVERYWHERE),
    "statistics": Action(("t",), "statistics", ("start",)),
    "daily": Action(("d",), "the daily board", ("start",), gives_way=True),
    "next_mistake": Action(("n",), "next mistake", ("review",)),
    "previous_mistake": Action(("p",), "previous mistake", ("review",), gives_way=True),
    "next_pause": Action(("Tab",), "the longest pauses", ("review",), gives_way=True),
    "clicks": Action(("e",), "clicks, or risks again", ("review",), gives_way=True),
    "fewest": Action(("f",), "play the fewest clicks", ("review",), gives_way=True),
    "race": Action(("g",), "race this game's ghost", ("review",), gives_way=True),
    "reverse": Action(("Tab",), "sort the other way", ("list",), gives_way=True),
    "filter_size": Action(("s",), "filter by size", ("list",), gives_way=True),
    "filter_result": Action(("w",), "filter by result", ("list",), gives_way=True),
    "filter_origin": Action(("o",), "filter by origin", ("list",), gives_way=True),
    "forget": Action(("x", "Delete"), "remove a game", ("list",), gives_way=True),
    "hide": Action(("Space", "-", "Delete"), "hide a square", ("analysis",), gives_way=True),
    "next_row": Action(("Enter",), "start of the next row", ("analysis",), gives_way=True),
    "resize": Action(("s",), "change the size", ("analysis",), gives_way=True),
    "clear": Action(("n",), "hide every square", ("analysis",), gives_way=True),
}


class Bindings:
    def __init__(self, remapped: Mapping[str, Keys] | None = None) -> None:
        remapped = remapped or {}
        self.keys = {name: action.keys for name, action in ACTIONS.items()} | dict(remapped)
        self._actions: dict[tuple[str, str], str] = {}
        for name in sorted(
            ACTIONS, key=lambda name: ACTIONS[name].gives_way and name not in remapped
        ):
            self._claim(name, ACTIONS[name].screens)
        for name, action in ACTIONS.items():
            self._claim(name, action.also_on)
        # Whatever is chosen for the board, the way back through the settings must stay open.
        for name in (*_MOVES, "reveal", "back"):
            self._actions.setdefault(("list", ACTIONS[name].keys[0]), name)

    def action(self, screen: str, key: str) -> str | None:
        return self._actions.get((screen, key.lower() if len(key) == 1 else key))

    def label(self, action: str, screen: str | None = None) -> str:
        """The key that a screen names for an action; 'move' stands for the four directions."""
        return self.labels(action, screen).partition(" ")[0]

    def labels(self, action: str, screen: str | None = None) -> str:
        """Empty if the settings have given all its keys to other actions on that screen."""
        if action == "move":
            labels = [self.label(direction) for direction in _MOVES]
            return "Arrows" if labels == ["Up", "Down", "Left", "Right"] else "/".join(labels)
        return " ".join(map(key_label, self.working_keys(action, screen)))

    def working_keys(self, action: str, screen: str | None = None) -> Keys:
        screens = ACTIONS[action].every_screen
        where = screen if screen in screens else screens[0]
        return tuple(key for key in self.keys[action] if self._actions[where, key] == action)

    def _claim(self, name: str, screens: tuple[str, ...]) -> None:
        for screen in screens:
            for key in self.keys[name]:
                self._actions.setdefault((screen, key), name)


def key_label(key: str) -> str:
    """A letter is shown as its capital, if that is one letter and stands for it alone."""
    return key.upper() if len(key) == 1 and key.upper().lower() == key else key
