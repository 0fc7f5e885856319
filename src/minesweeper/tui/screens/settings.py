"""The settings, with a sample board to judge them by, and the list in which keys are chosen."""

from functools import partial
from typing import ClassVar

from minesweeper.play.replies import Reply, after_warning
from minesweeper.rules.grid import grid_of
from minesweeper.tui.bindings import (
    DIRECTIONS,
    ESSENTIAL,
    NO_KEY,
    Bind,
    Keymap,
    Keys,
    key_label,
    keys_text,
    parse_keys,
)
from minesweeper.tui.drawing.board import (
    LARGE,
    SMALL,
    draw_board,
    extent,
    fit_board,
    scrolled,
    unplaced,
)
from minesweeper.tui.drawing.frame import PLAIN, Box, Frame, Line, Span, draw_lines
from minesweeper.tui.drawing.placement import arrange
from minesweeper.tui.question import Choice, Go, Place, Prompt, Response
from minesweeper.tui.scene import own_tile, without_zeros
from minesweeper.tui.screen import LIST_KEYS, Context, ListScreen, caption_only, ways_out
from minesweeper.tui.settings import SETTINGS

_KEYS, _DEFAULTS = "keys", "defaults"
_ROWS = (*SETTINGS, _KEYS, _DEFAULTS)
_OTHER_ROWS = {  # a title, a meaning, and what Space does
    _KEYS: ("Keys...", "Choose the key for anything, by pressing it.", "open"),
    _DEFAULTS: (
        "Restore defaults",
        "Put every setting and key back as it was at first.",
        "restore",
    ),
}
_GAP_BEFORE = ("mouse", _KEYS)
_LIST_WIDTH = 38
# It has an opening, a finished clue, and a clue with too many flags.
_SAMPLE = b"001F-" + b"0012-" + b"1112F" + b"-F-F-"
_SAMPLE_GRID, _SAMPLE_CURSOR = grid_of(4, 5), 9


class SettingsScreen(ListScreen):
    length = len(_ROWS)

    def change(self, by: int) -> Response:
        name = _ROWS[self.chosen]
        if name in SETTINGS:
            values = SETTINGS[name].choices
            place = values.index(self.context.preferences.text_of(name)) + by
            self.context.change_settings({name: values[place % len(values)]})
        return Go(Place.KEYS) if name == _KEYS and by > 0 else None

    def open(self) -> Response:
        def restore() -> Reply:
            self.context.notices.append("Every setting and key is at its default.")
            self.context.change_settings(
                dict.fromkeys([*SETTINGS, *self.context.settings.actions()])
            )
            return Reply()

        if _ROWS[self.chosen] == _DEFAULTS:
            return after_warning("That resets every key too.", restore)
        return self.change(1)

    def _open_caption(self) -> str:
        return "change" if _ROWS[self.chosen] in SETTINGS else _OTHER_ROWS[_ROWS[self.chosen]][2]

    bindings: ClassVar[list[Bind["SettingsScreen"]]] = [
        caption_only("move", "choose"),
        Bind("reveal", "Space Enter", "change or open the chosen line", open, _open_caption),
        Bind("left", DIRECTIONS["left"], "", lambda s: s.change(-1)),
        Bind("right", DIRECTIONS["right"], "", lambda s: s.change(1)),
        *LIST_KEYS,
        *ways_out("close", "quit"),
    ]

    def draw(self, frame: Frame) -> None:
        context, name = self.context, _ROWS[self.chosen]
        lines: list[Line] = []
        for place, row in enumerate(_ROWS):
            lines += [[]] if row in _GAP_BEFORE and frame.height >= 22 else []
            if place == self.chosen:
                focus_line = len(lines)
            lines.append(self._line(place, roomy=frame.width >= _LIST_WIDTH + 2))
        meaning = Span(SETTINGS[name].meaning if name in SETTINGS else _OTHER_ROWS[name][1])
        messages = context.warnings() or [[context.message if context.question else meaning]]
        saved = (
            Span("saved as you go", "faint")
            if context.settings.all_saved
            else Span("not saved", "warning")
        )
        sample_height, sample_width = extent(_SAMPLE_GRID, SMALL)
        beside = frame.width >= _LIST_WIDTH + sample_width + 4
        below = 0 if beside else sample_height + 1
        body = arrange(
            frame, [Span("Settings", "title"), saved], len(lines) + below, messages, self.key_bar()
        )
        if body.height < below + 4:
            below = 0
        self.in_view = scrolled(self.in_view, len(lines), body.height - below, focus_line)
        draw_lines(frame, body.top, body.left, [lines[place] for place in self.in_view])
        if beside:
            _draw_sample(
                frame,
                Box(body.top, body.left + _LIST_WIDTH, body.height, body.width - _LIST_WIDTH),
                context,
            )
        elif below:
            _draw_sample(
                frame, Box(body.bottom - below + 1, body.left, below - 1, body.width), context
            )

    def _line(self, place: int, roomy: bool) -> Line:
        name, focused, click = _ROWS[place], place == self.chosen, partial(self.line_click, place)
        role = "focus" if focused else PLAIN
        if name not in SETTINGS:
            return [Span(f" {_OTHER_ROWS[name][0]} ", role, click())]
        title, value = SETTINGS[name].title, self.context.preferences.text_of(name)
        title = f" {title:<17}" if roomy else f" {title:<{23 - len(value)}}"
        return [
            Span(title, "title" if focused else PLAIN, click("")),
            Span("<" if focused else " ", "faint", click("left" if focused else "")),
            Span(f" {value:<{13 if roomy else 0}} ", role, click()),
            Span(">" if focused else " ", "faint", click()),
        ]


def _draw_sample(frame: Frame, box: Box, context: Context) -> None:
    preferences, (height, width) = context.preferences, extent(_SAMPLE_GRID, LARGE)
    is_large = preferences.tiles != "small" and height <= box.height and width <= box.width
    geometry = fit_board(
        unplaced(_SAMPLE_GRID), box, LARGE if is_large else SMALL, [_SAMPLE_CURSOR]
    )
    look = partial(own_tile, _SAMPLE_GRID, _SAMPLE, preferences.mark_clues)
    draw_board(
        frame, geometry, without_zeros(look) if context.blank_zeros else look, _SAMPLE_CURSOR
    )


class KeysScreen(ListScreen):
    """A key is set by pressing it. Nothing is saved until every clash that it makes is settled."""

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._actions = context.settings.actions()
        self.length = len(self._actions)
        # While a question is open:
        self._changed: dict[str, Keys] = {}
        self._holders: list[str] = []  # the other actions that have the key which was pressed

    def rebind(self, adding: bool = False) -> Prompt:
        self._changed = {}
        return self._ask_for_key([list(self._actions)[self.chosen]], adding)

    def unbind(self) -> None:
        self.context.change_settings({list(self._actions)[self.chosen]: NO_KEY})

    bindings: ClassVar[list[Bind["KeysScreen"]]] = [
        Bind("reveal", "Space Enter", "set the key", rebind, "set"),
        Bind(
            "add_key",
            "+",
            "add a key",
            lambda s: s.rebind(adding=True),
            "add a key",
            kind="borrowed",
        ),
        Bind(
            "no_key", "Delete Backspace", "leave it with no key", unbind, "no key", kind="borrowed"
        ),
        *LIST_KEYS,
        *ways_out("close", "quit"),
    ]

    def _keys_of(self, name: str) -> Keys:
        if name in self._changed:
            return self._changed[name]
        return Keymap(self._actions[name].home, self.context.preferences.keys).keys(name)

    def _ask_for_key(self, waiting: list[str], adding: bool) -> Prompt:
        """For the first of the actions that wait for one."""
        name, self._holders = waiting[0], []

        def offer(pressed: str) -> Response:
            # Esc cancels, but the action that it belongs to can have it back.
            if pressed == "Esc" and self._actions[name].keys != ("Esc",):
                return None
            try:
                (key,) = parse_keys(pressed)
            except ValueError:
                self.context.notices.append("That key cannot be used. Press another, or Esc.")
                return prompt
            self._holders = [
                each
                for each in self._actions
                if each in self._actions[name].meets and key in self._keys_of(each)
            ]
            take = partial(self._take, key, waiting, adding)
            holders = " and ".join(map(self._named, self._holders))
            choices = Choice("Enter", "take it", take), Choice("Esc", "cancel")
            words = f"{key_label(key)} is the key for {holders}. Take it?"
            return Prompt(words, choices=choices, role="warning") if holders else take()

        words = f"Press the key for {self._named(name)}."
        if self._changed:
            words = f"That leaves {self._named(name)} with no key. Press one for it."
        prompt = Prompt(words, on_key=offer)
        return prompt

    def _take(self, key: str, waiting: list[str], adding: bool) -> Response:
        """An action that is left with no key is in the menu, but an essential one is asked for."""
        name, *waiting = waiting
        self._changed[name] = tuple(dict.fromkeys([*(self._keys_of(name) if adding else ()), key]))
        for holder in self._holders:
            self._changed[holder] = tuple(each for each in self._keys_of(holder) if each != key)
            waiting += [holder] if holder in ESSENTIAL and not self._changed[holder] else []
        if waiting:
            return self._ask_for_key(waiting, adding)
        try:
            self.context.change_settings(
                {name: keys_text(keys) for name, keys in self._changed.items()}
            )
        except ValueError as error:
            self.context.notices.append(f"Nothing is changed: {error}.")
        return None

    def _named(self, name: str) -> str:
        return f'"{self._actions[name].help}"'

    def update(self) -> None:
        if self.context.prompt is None:
            self._changed, self._holders = {}, []

    def draw(self, frame: Frame) -> None:
        names, prompt = list(self._actions), self.context.prompt
        header = [Span("Keys", "title"), Span(f"{self.chosen + 1} of {len(names)}", "faint")]
        messages = self.context.warnings() or (prompt.paragraphs(frame.width) if prompt else [])
        body = arrange(frame, header, len(names), messages, self.key_bar())
        self.in_view = scrolled(self.in_view, len(names), body.height, self.chosen)
        for y, place in enumerate(self.in_view, body.top):
            name, click = names[place], self.line_click(place)
            role = "wrong" if name in self._holders else "focus" if place == self.chosen else "key"
            labels = " ".join(map(key_label, self._keys_of(name))) or "no key"
            x = frame.put(y, body.left, f" {labels:<12}", role, click)
            frame.put(y, x, f" {self._actions[name].help}", PLAIN, click)
