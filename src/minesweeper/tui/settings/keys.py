"""The keys of an action as settings.ini spells them, and which choices of keys clash."""

from minesweeper.formats.text import quoted
from minesweeper.tui.actions import ACTIONS, Keys, key_label
from minesweeper.tui.terminal.events import NAMED_KEYS

Remapped = dict[str, tuple[int, Keys]]  # by action: the line of the file, and the keys

_KEY_NAMES = {name.lower(): name for name in NAMED_KEYS}
_KEY_NAMES |= {"escape": "Esc", "return": "Enter", "pgup": "PageUp", "pgdn": "PageDown"}
_KEY_NAMES["shifttab"] = "BackTab"


def parse_keys(text: str) -> Keys:
    words = [key for word in text.lower().split() for key in word.split(",") if key] or text.split()
    if not words:
        raise ValueError("an action needs at least one key")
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
    text = between.join(map(key_label, keys))
    if parse_keys(text) != keys:
        raise ValueError("a comma can only be an action's one key")
    return text


def _rivals(name: str, keys: dict[str, Keys]) -> list[str]:
    """The other actions that share a screen with this one."""
    screens = set(ACTIONS[name].screens)
    return [other for other in keys if other != name and screens & set(ACTIONS[other].screens)]


def all_keys(remapped: Remapped) -> dict[str, Keys]:
    """The chosen keys, and the default ones that no choice has taken over.

    An action that gives way is left out unless its keys are chosen, so it is nobody's rival.
    """
    keys = {name: action.keys for name, action in ACTIONS.items() if not action.gives_way}
    for name, (_, chosen) in remapped.items():
        keys[name] = chosen
        for rival in _rivals(name, keys):
            if rival not in remapped:
                keys[rival] = tuple(key for key in keys[rival] if key not in chosen)
    return keys


def first_clash(remapped: Remapped) -> tuple[str, str] | None:
    """A choice that shares a key with another, or leaves an action with none, and the cause."""
    keys = all_keys(remapped)
    # A line that only repeats a default is the last to be blamed; otherwise the later line is.
    for name in sorted(remapped, key=lambda n: (keys[n] == ACTIONS[n].keys, -remapped[n][0])):
        for rival in _rivals(name, keys):
            for key in keys[name]:
                if key in (keys[rival] or ACTIONS[rival].keys):
                    return (
                        name,
                        f"{key_label(key)} is the key for {rival}; give {rival} another one",
                    )
    return None
