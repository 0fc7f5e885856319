"""What the start screen shows: the title, the form, and the places to go."""

from typing import NamedTuple

from minesweeper.rules.setup import LEVELS
from minesweeper.tui.drawing.board import scrolled
from minesweeper.tui.drawing.frame import (
    HALF_BLOCK,
    PLAIN,
    Frame,
    Line,
    Span,
    draw_line,
    flow,
    length_of,
)
from minesweeper.tui.drawing.placement import KeyHint, draw_key_bar, text_width
from minesweeper.tui.drawing.themes import SHADOW_OF
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.screen import ScreenKeys
from minesweeper.tui.screens.start.form import StartForm

_TITLE = "MINESWEEPER"
_FLAGGED = 4  # the letter on a red tile
_WIDTH = 52  # of the widest line, with its aside
_ASIDES = {
    "size": "like 12, or 16x30",
    "mines": "",
    "bonus": "a lucky square wins at once",
    "no-guess": "boards that need no luck",
}
_DIFFICULTIES = {
    "easy": "one clue at a time",
    "normal": "logic alone clears it",
    "hard": "needs chains of clues",
}


class FieldClick(NamedTuple):
    """A click on a line of the form."""

    field: str
    by: int = 0


class LevelClick(NamedTuple):
    name: str


class Destination(NamedTuple):
    action: str
    name: str
    aside: str = ""


class StartState:
    def __init__(self, form: StartForm) -> None:
        self.form = form
        self.destinations: list[Destination] = []
        self.message = ""
        self.in_view = range(0)


def draw_start(frame: Frame, state: StartState, context: Context, keys: ScreenKeys) -> range:
    """Return which of its lines are in view."""
    form, roomy = state.form, frame.width >= _WIDTH + 4
    errors = {} if roomy else form.errors  # they have no room beside their fields
    messages = [[Span(f"{name.title()} {error}.", "warning")] for name, error in errors.items()]
    paragraphs = [*messages, [Span(state.message, "title")], *context.warnings()]
    said = [line for message in paragraphs for line in flow(message, text_width(frame))]
    said = said[: frame.height - 5]
    fields = {field: _field(form, field, roomy) for field in ("level", *_ASIDES)}
    lines = [
        *(_title_tiles() if roomy else [[Span(f"  {_TITLE}", "title")]]),
        *([], fields["level"], [], fields["size"], fields["mines"]),
        *([], fields["bonus"], fields["no-guess"], []),
        [Span("  "), Span(f"  {keys.label('new')}  Start  ", "button", "new")],
        [],
        *[_destination(keys, destination, roomy) for destination in state.destinations],
    ]
    height = min(frame.height, 24)
    top = (frame.height - height) // 2
    room = height - 1 - len(said)
    if len(lines) > room:
        lines = [line for line in lines if line]
    in_view = scrolled(state.in_view, len(lines), room, lines.index(fields[form.focus]))
    left = max((frame.width - 47) // 2 if roomy else (frame.width - 28) // 2, 0)
    margin = min((height - 1 - len(in_view)) // 2, room - len(in_view), 2)
    for y, place in enumerate(in_view, top + margin):
        draw_line(frame, y, min(left, frame.width - _WIDTH) if roomy else left, lines[place])
    for y, line in enumerate(said, top + room):
        draw_line(frame, y, (frame.width - length_of(line)) // 2, line)
    draw_key_bar(frame, top + height - 1, _keys(form, keys))
    return in_view


def _keys(form: StartForm, keys: ScreenKeys) -> list[KeyHint]:
    accept = KeyHint("Enter", "next" if form.focus == "size" else "start", "accept")
    return [
        *keys.hints(("move", "choose")),
        accept,
        *keys.hints(("quit", "quit"), ("help", "help")),
    ]


def _field(form: StartForm, field: str, roomy: bool) -> Line:
    focused = field == form.focus
    name = f"{'>' if focused else ' '} {field.capitalize():<9}"
    line = [Span(name, "title" if focused else "faint", FieldClick(field))]
    if field == "level" and roomy:
        for level in LEVELS:
            role = ("focus" if focused else "chosen") if level == form.level else PLAIN
            line += [Span(" "), Span(f" {level.title()} ", role, LevelClick(level))]
        return line
    value = (form.text | form.choices).get(field, (form.level or "custom").title())
    line += [
        Span("<" if focused else " ", "faint", FieldClick(field, by=-1)),
        Span(
            f" {value:<8} ",
            "focus" if focused else PLAIN,
            FieldClick(field, by=0 if field in form.text else 1),
        ),
        Span(">" if focused else " ", "faint", FieldClick(field, by=1)),
    ]
    if roomy and field in form.errors:
        line.append(Span(f" {form.errors[field]}", "warning"))
    elif roomy:
        aside = _DIFFICULTIES.get(value) if field == "no-guess" else None
        line.append(Span(f" {aside or _ASIDES[field]}", "faint"))
    return line


def _destination(keys: ScreenKeys, destination: Destination, roomy: bool) -> Line:
    action = destination.action
    key, name = f"{keys.label(action):>5}", f"  {destination.name:<17}"
    aside = destination.aside if roomy else ""
    return [Span(key, "key", action), Span(name, PLAIN, action), Span(aside, "faint", action)]


def _title_tiles() -> list[Line]:
    faces, shadows = [Span("  ")], [Span("  ")]
    for place, letter in enumerate(_TITLE):
        role = "flag" if place == _FLAGGED else "title tile"
        faces += [Span(f" {letter} ", role), Span(" ")]
        shadows += [Span(HALF_BLOCK * 3, SHADOW_OF + role), Span(" ")]
    return [faces, shadows]
