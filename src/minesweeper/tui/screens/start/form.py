"""The values on the start screen, and how typing and stepping change them."""

from contextlib import suppress

from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.setup import DIFFICULTIES, LEVELS, Setup, level_of, usual_mines

FIELDS = ("level", "size", "mines", "bonus", "no-guess")
_CHOICES = {"bonus": ("on", "off"), "no-guess": ("off", *DIFFICULTIES)}
_LONGEST = 7  # 255x255


class StartForm:
    def __init__(self, setup: Setup) -> None:
        self.text = {"size": f"{setup.rows}x{setup.columns}", "mines": str(setup.mines)}
        self.choices = {
            "bonus": "on" if setup.bonus else "off",
            "no-guess": setup.difficulty if setup.no_guess else "off",
        }
        self.errors: dict[str, str] = {}
        self.focus = "size"
        self._base = setup
        self._typing = False  # until a first character has replaced the value
        self._mines_edited = False

    def move_to(self, field: str) -> None:
        self.focus, self._typing = field, False
        self.setup()

    def move_by(self, step: int) -> None:
        self.move_to(FIELDS[(FIELDS.index(self.focus) + step) % len(FIELDS)])

    def type(self, key: str) -> None:
        """A character or Backspace, in the size or the mines."""
        if self.focus in self.text:
            text = self.text[self.focus] if self._typing or key == "Backspace" else ""
            text = text[:-1] if key == "Backspace" else (text + key)[:_LONGEST]
            self._set(self.focus, text)
            self._typing = True

    def step(self, by: int) -> None:
        self._typing = False
        rows, columns = self._size() or (self._base.rows, self._base.columns)
        if self.focus == "size":
            if min(rows, columns) + by >= 1 and max(rows, columns) + by <= MAX_SIDE:
                rows, columns = rows + by, columns + by
            self._set("size", f"{rows}x{columns}")
        elif self.focus == "mines":
            typed = self.text["mines"]
            mines = int(typed) + by if typed.isdecimal() else usual_mines(rows, columns)
            self._set("mines", str(min(max(mines, 0), rows * columns - 1)))
        elif self.focus == "level":
            names = list(LEVELS)
            place = names.index(self.level) + by if self.level else min(by, 0)
            self.choose_level(names[place % len(names)])
        else:
            values = _CHOICES[self.focus]
            place = values.index(self.choices[self.focus]) + by
            self.choices[self.focus] = values[place % len(values)]
        self.setup()

    def choose_level(self, name: str) -> None:
        rows, columns, _ = LEVELS[name]
        self._mines_edited = False
        self._set("size", f"{rows}x{columns}")

    @property
    def level(self) -> str | None:
        size, mines = self._size(), self.text["mines"]
        return level_of(*size, int(mines)) if size and mines.isdecimal() else None

    def setup(self) -> Setup | None:
        """The game to start; None, with `errors` filled in, if a value is wrong."""
        self.errors = {}
        field = "size"
        try:
            rows, columns = parse_size(self.text["size"])
            field = "mines"
            setup = self._base.sized(rows, columns, parse_mines(self.text["mines"], rows, columns))
            no_guess = self.choices["no-guess"] != "off"
            setup = setup._replace(
                bonus=self.choices["bonus"] == "on",
                no_guess=no_guess,
                difficulty=self.choices["no-guess"] if no_guess else "normal",
            )
            check_dealable(setup)
        except DealError:
            hard = self.choices["no-guess"] == "hard"
            self.errors[field] = "no hard board has these" if hard else "too many for no-guess here"
        except ValueError as error:
            self.errors[field] = str(error)
        else:
            return setup._replace(first_click="open") if setup.no_guess else setup
        return None

    def _size(self) -> tuple[int, int] | None:
        with suppress(ValueError):
            return parse_size(self.text["size"])
        return None

    def _set(self, field: str, text: str) -> None:
        self.text[field], self.errors = text, {}
        self._mines_edited |= field == "mines"
        if not self._mines_edited and (size := self._size()):
            self.text["mines"] = str(usual_mines(*size))
