"""The list of actions, in which a key is set by pressing it."""

from minesweeper.tui.actions import ACTIONS, key_label
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import PLAIN, Frame, Paragraph, Span
from minesweeper.tui.drawing.placement import KeyHint, arrange
from minesweeper.tui.screens.chooser import Chooser
from minesweeper.tui.screens.routes import Go
from minesweeper.tui.screens.screen import WAYS_BACK
from minesweeper.tui.settings.keys import parse_keys
from minesweeper.tui.settings.rebinding import Rebinding

_ADD = "+"


class KeysScreen(Chooser):
    choices: tuple[str, ...] = tuple(ACTIONS)
    _rebinding: Rebinding | None = None

    @property
    def takes_text(self) -> bool:
        return self._rebinding is not None

    def key(self, key: str) -> Go | None:
        rebinding = self._rebinding
        if rebinding is None:
            return (
                self.act("add") if key == _ADD and not self.keys.action(key) else super().key(key)
            )
        if rebinding.rivals:
            return self.act({"Enter": "take", "Esc": "cancel"}.get(key, "wait"))
        # Esc cancels, but the action that it belongs to can have it back.
        if key == "Esc" and rebinding.action != "back":
            return self.act("cancel")
        try:
            rebinding.offer(*parse_keys(key))
        except ValueError:
            self.context.notices.append("That key cannot be used. Press another, or Esc.")
        return self.act("wait")

    def press(self, button: object) -> Go | None:
        if isinstance(button, int):
            self._rebinding = None
        return super().press(button)

    def act(self, action: str) -> Go | None:
        rebinding, context = self._rebinding, self.context
        if rebinding is None:
            if action in ("reveal", "add"):
                name = self.choices[self.chosen]
                self._rebinding = Rebinding(context.bindings, name, adding=action == "add")
            return super().act(action)
        if action == "take":
            rebinding.take()
        if action == "cancel" or rebinding.settled:
            self._rebinding = None
        if rebinding.settled:
            try:
                context.change_settings(rebinding.values())
            except ValueError as error:
                context.notices.append(f"Nothing is changed: {error}.")
        return None

    def draw(self, frame: Frame) -> None:
        rebinding, bindings = self._rebinding, self.context.bindings
        header = [Span("Keys", "title"), Span(f"{self.chosen + 1} of {len(ACTIONS)}", "faint")]
        messages = self.context.warnings() or ([_question(rebinding)] if rebinding else [])
        body = arrange(frame, header, len(ACTIONS), messages, self._key_bar())
        self.in_view = scrolled(self.in_view, len(ACTIONS), body.height, self.chosen)
        for y, place in enumerate(self.in_view, body.top):
            name = self.choices[place]
            keys = rebinding.keys_of(name) if rebinding else bindings.working_keys(name)
            role = "focus" if place == self.chosen else "key"
            if rebinding and name in rebinding.rivals:
                role = "wrong"
            labels = " ".join(map(key_label, keys)) or "no key"
            x = frame.put(y, body.left, f" {labels:<12}", role, place)
            frame.put(y, x, f" {ACTIONS[name].help}", PLAIN, place)

    def _key_bar(self) -> list[KeyHint]:
        if self._rebinding is None:
            first = self.keys.hints(("reveal", "set"))
            return [*first, KeyHint(_ADD, "add a key", "add"), *self.keys.hints(*WAYS_BACK)]
        take = [KeyHint("Enter", "take it", "take")] if self._rebinding.rivals else []
        return [*take, KeyHint("Esc", "cancel", "cancel")]


def _question(rebinding: Rebinding) -> Paragraph:
    action = _named(rebinding.action)
    if rebinding.rivals:
        rivals = " and ".join(map(_named, rebinding.rivals))
        return [Span(f"{key_label(rebinding.key)} is the key for {rivals}. Take it?", "warning")]
    if rebinding.is_for_a_rival:
        return [Span(f"That leaves {action} with no key. Press one for it.", "title")]
    return [Span(f"Press the key for {action}.", "title")]


def _named(action: str) -> str:
    return f'"{ACTIONS[action].help}"'
