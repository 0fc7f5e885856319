"""Letter keys by their place, for when a Russian, a Greek or a full-width layout is on."""

from minesweeper.formats.text import narrowed
from minesweeper.tui.terminal.events import key_of

_PLACES = "qwertyuiopasdfghjklzxcvbnm"
_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить", _PLACES))
_RUSSIAN["\u0456"] = "s"  # the Ukrainian layout has its dotted i there
_GREEK = dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", _PLACES[1:]))
_GREEK_Q = ";"


class Keyboard:
    def __init__(self) -> None:
        self._greek = False

    def by_place(self, key: str) -> str:
        """The Latin letter on the same key; any other key as it is."""
        if len(key) > 1:
            return key
        if (narrow := narrowed(key)) != key:
            return key_of(narrow) or key
        letter = key.lower()
        if letter.isalpha():
            self._greek = letter in _GREEK
        # Other layouts have a semicolon too, and it must not quit there.
        if key == _GREEK_Q and self._greek:
            return "q"
        return _RUSSIAN.get(letter) or _GREEK.get(letter) or key
