"""Giving an action a key, and settling whatever clash that makes. Nothing is saved until then."""

from minesweeper.tui.actions import ACTIONS, Bindings, Keys
from minesweeper.tui.settings.keys import keys_text


class Rebinding:
    """It waits for a key for `action`. If `rivals` have that key, it waits for a yes instead."""

    def __init__(self, bindings: Bindings, action: str, adding: bool) -> None:
        self._keys = {name: bindings.working_keys(name) for name in ACTIONS}
        self._changed: dict[str, Keys] = {}
        self._waiting = [action]
        self._adding = adding
        self.key = ""
        self.rivals: list[str] = []

    @property
    def settled(self) -> bool:
        return not self._waiting

    @property
    def action(self) -> str:
        return self._waiting[0]

    @property
    def is_for_a_rival(self) -> bool:
        """Whether the action is one that has just lost its last key."""
        return bool(self._changed)

    def keys_of(self, action: str) -> Keys:
        return self._changed.get(action, self._keys[action])

    def offer(self, key: str) -> None:
        screens = set(ACTIONS[self.action].every_screen)
        self.key = key
        self.rivals = [
            name
            for name, other in ACTIONS.items()
            if name != self.action and key in self.keys_of(name) and screens & {*other.every_screen}
        ]
        if not self.rivals:
            self.take()

    def take(self) -> None:
        """A rival that is left with no key is asked for next."""
        action = self._waiting.pop(0)
        kept = self.keys_of(action) if self._adding else ()
        self._changed[action] = tuple(dict.fromkeys([*kept, self.key]))
        for rival in self.rivals:
            self._changed[rival] = tuple(key for key in self.keys_of(rival) if key != self.key)
            if not self._changed[rival]:
                self._waiting.append(rival)
        self.rivals = []

    def values(self) -> dict[str, str]:
        """For settings.ini. Raises ValueError."""
        return {action: keys_text(keys) for action, keys in self._changed.items()}
