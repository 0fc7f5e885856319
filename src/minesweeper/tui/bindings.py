"""An action is one binding: its keys, what it is called, when it applies, and what it calls.

Each screen lists its bindings. The key bar, the menu, the settings and the manual are made from
those lists.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from minesweeper.formats.text import quoted
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.question import Response
from minesweeper.tui.terminal.events import NAMED_KEYS

On = TypeVar("On", contravariant=True)  # the screen that a binding is for
Keys = tuple[str, ...]
Chosen = Mapping[str, Keys]  # the keys that settings.ini gives to actions

DIRECTIONS = {"up": "Up k", "down": "Down j", "left": "Left h", "right": "Right l"}
_KEY_NAMES = {name.lower(): name for name in NAMED_KEYS}
_KEY_NAMES |= {"escape": "Esc", "return": "Enter", "pgup": "PageUp", "pgdn": "PageDown"}
_KEY_NAMES["shifttab"] = "BackTab"
NO_KEY = "none"
# A choice must not take the last key of one of these by accident.
ESSENTIAL = (*DIRECTIONS, "reveal", "flag", "mines", "new", "back", "help", "quit")


class Bind(Generic[On]):
    """`action` is its name in settings.ini, and has the same default `keys` on every screen.

    `help` is its line in the menu, and `caption` its words in the key bar; any of the three may be
    empty. It applies `when` that holds. If it can only say why not, it is not `listed` in the menu.
    The keys of a "fixed" binding cannot be chosen. Those of a "borrowed" one are chosen for the
    board, and give way to this screen's own actions.
    """

    def __init__(
        self,
        action: str,
        keys: str,
        help: str,
        call: Callable[[On], Response],
        caption: str | Callable[[On], str] = "",
        when: Callable[[On], object] = lambda _: True,
        listed: Callable[[On], object] = lambda _: True,
        is_assist: Callable[[On], object] = lambda _: False,
        kind: Literal["own", "fixed", "borrowed"] = "own",
    ) -> None:
        self.action, self.keys, self.help, self.kind = action, tuple(keys.split()), help, kind
        self.call, self.when, self.listed, self.is_assist = call, when, listed, is_assist
        self.is_settable = kind != "fixed" and bool(keys or help)
        self.caption = caption if callable(caption) else lambda _: caption


Bindings = Sequence[Bind[Any]]


class Keymap:
    """What each key does on one screen. A chosen key beats a default one."""

    def __init__(self, bindings: Bindings, chosen: Chosen) -> None:
        def precedence(bind: Bind[Any]) -> int:
            if bind.kind != "own":
                return 0 if bind.kind == "fixed" else 3
            # A borrowed key is taken from an essential action here, as it is on the board.
            return 1 if bind.action in chosen else 4 if bind.action in ESSENTIAL else 2

        self._actions: dict[str, str] = {}
        for bind in sorted(bindings, key=precedence):
            for key in chosen.get(bind.action, bind.keys) if bind.is_settable else bind.keys:
                self._actions.setdefault(key, bind.action)

    def keep_open(self, bindings: Bindings) -> None:
        """The arrows, Space and Esc keep their usual meanings, unless other actions have them."""
        for bind in bindings:
            if bind.keys and bind.action in (*DIRECTIONS, "reveal", "back"):
                self._actions.setdefault(bind.keys[0], bind.action)

    def action(self, key: str) -> str | None:
        return self._actions.get(key.lower() if len(key) == 1 else key)

    def keys(self, action: str) -> Keys:
        """Empty if other actions have taken them all."""
        return tuple(key for key, its_action in self._actions.items() if its_action == action)

    def label(self, action: str) -> str:
        """The key that the screen names. An action like "left/right" names a key for each part."""
        keys = [self.keys(part) for part in action.replace("move", "up/down/left/right").split("/")]
        label = "/".join(key_label(each[0]) for each in keys if each)
        return "Arrows" if label in ("Up/Down/Left/Right", "Up/Down") else label

    def hint(self, action: str, caption: str) -> KeyHint:
        return KeyHint(self.label(action), caption, action.partition("/")[0])


def key_label(key: str) -> str:
    """A letter is shown as its capital, if that is one letter and stands for it alone."""
    return key.upper() if len(key) == 1 and key.upper().lower() == key else key


# The actions of all screens, as the settings know them


class Action(NamedTuple):
    keys: Keys
    help: str
    home: Bindings  # of the first screen that has it
    neighbours: set[str]  # the other actions on its screens
    meets: set[str]  # those, and the ones that it meets where either borrows its keys


Actions = Mapping[str, Action]


def actions_of(screens: Iterable[Bindings]) -> Actions:
    actions: dict[str, Action] = {}
    for bindings in screens:
        listed = [bind for bind in bindings if bind.is_settable]
        own = {bind.action for bind in listed if bind.kind == "own"}
        for bind in (each for each in listed if each.action in own or each.action in actions):
            action = actions.setdefault(
                bind.action, Action(bind.keys, bind.help, bindings, set(), set())
            )
            action.neighbours.update(own - {bind.action} if bind.action in own else ())
            action.meets.update(each.action for each in listed if each.action != bind.action)
    return actions


def parse_keys(text: str) -> Keys:
    words = [key for word in text.lower().split() for key in word.split(",") if key] or text.split()
    if not words:
        raise ValueError(f"give at least one key, or {NO_KEY}")
    if words == [NO_KEY]:
        return ()
    for word in words:
        if "\ufffd" in word:
            raise ValueError("this key is not in UTF-8; save the file as UTF-8")
        if word not in _KEY_NAMES and not (len(word) == 1 and word.isprintable()):
            names = ", ".join(name for name in NAMED_KEYS if not name[-1].isdigit())
            raise ValueError(f"{quoted(word)} is not a key; use a character, F1 to F12, {names}")
    return tuple(dict.fromkeys(_KEY_NAMES.get(word, word) for word in words))


def keys_text(keys: Keys) -> str:
    """What `parse_keys` reads back. Raises ValueError for keys that no line can hold."""
    # After a space, either of these would begin a comment.
    between = "," if {"#", ";"}.intersection(keys) else " "
    text = between.join(map(key_label, keys)) or NO_KEY
    if parse_keys(text) != keys:
        raise ValueError("a comma can only be an action's one key")
    return text


def first_clash(actions: Actions, chosen: Chosen) -> tuple[str, str] | None:
    """A choice that cannot stand, and the cause. `chosen` is in the order of the file's lines."""
    if chosen.get("help") == ():
        return "help", "the menu needs a key, since it leads to every other action"
    # A line that only repeats a default is the last to be blamed; otherwise the later line is.
    latest_first = [*chosen][::-1]
    for name in sorted(latest_first, key=lambda name: chosen[name] == actions[name].keys):
        for other in (each for each in actions if each in actions[name].neighbours):
            keys = chosen.get(other, actions[other].keys)
            taken = {key for each in actions[other].neighbours for key in chosen.get(each, ())}
            if other in chosen or (other in ESSENTIAL and taken.issuperset(keys)):
                for key in (key for key in chosen[name] if key in keys):
                    return (
                        name,
                        f"{key_label(key)} is the key for {other}; give {other} another one",
                    )
    return None
