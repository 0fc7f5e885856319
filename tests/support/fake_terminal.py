"""The screens without a terminal: press keys, read the frame."""

import re
import time
from itertools import chain

from minesweeper.play.controller import Controller
from minesweeper.storage.history import History
from minesweeper.tui.app import App, all_actions
from minesweeper.tui.drawing.board import WIDE
from minesweeper.tui.question import Go, Place
from minesweeper.tui.screen import Context
from minesweeper.tui.settings import SettingsStore
from minesweeper.tui.terminal.events import Mouse


class FakeClock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


class Player:
    def __init__(
        self, home, setup=None, odds=False, wall_clock=time.time, tiles="small", look=True
    ):
        """Small tiles keep the rows in tests short; None leaves the size to the settings."""
        self.home, self.clock = home, FakeClock()
        self.history = History(str(home), wall_clock, strict=False)
        self.controller = Controller(lambda: self.history, self.clock, odds)
        for_this_run = {"tiles": tiles} if tiles else {}
        settings = SettingsStore(str(home / "settings.ini"), all_actions, for_this_run)
        context = Context(self.controller, settings, lambda: setup or self.history.choices())
        self.app = App(context, Go(Place.START))
        self.size = (24, 80)
        self.patient = True  # waits for the jobs that a frame asks for, before reading the screen
        if look:
            self.look()

    def look(self):
        deadline, jobs = time.monotonic() + 60, self.controller.jobs
        while True:
            self.frame = self.app.draw(*self.size)
            is_working = self.patient and jobs.pending  # the grading of stored games aside
            self.app.after_paint()
            if not (is_working or self.app.wait == 0):
                return self
            assert time.monotonic() < deadline, self.screen
            jobs.wait(1 if is_working else 0)

    def start(self, record):
        self.app.follow(self.controller.start(record).then(Go(Place.BOARD)))
        return self.look()

    def press(self, *keys):
        for key in keys:
            self.app.handle(key)
            self.look()
        return self

    def type(self, text):
        return self.press(*["Space" if char == " " else char for char in text])

    def at(self, row, column):
        return self.press("g").type(f"{row} {column}").press("Enter")

    def reveal(self, *squares):
        for square in squares:
            self.at(*square).press("Space")
        return self

    def click(self, text, button="left", offset=0):
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.click_cell(y, self.lines[y].index(text) + offset, button)

    def click_cell(self, y, x, button="left"):
        return self.press(Mouse(y, x, button), Mouse(y, x, button, "release"))

    def cell_of(self, row, column):
        """The line and the column of the screen where that square's mark is."""
        geometry = self.cursor.geometry
        return geometry.y_of(row), geometry.x_of(column) + geometry.size.width // 2

    def role_of(self, row, column):
        y, x = self.cell_of(row, column)
        return self.frame.roles[y][x]

    def wait(self, seconds):
        self.clock.now += seconds
        return self.press(None)

    def resize(self, height, width):
        self.size = (height, width)
        return self.press(None)

    def close(self):
        self.controller.close()
        self.history.close()

    def row(self, number):
        """As it is drawn, without the words beside it."""
        return re.search(rf"^[ <]*({number}\|.*\|)", self.screen, re.MULTILINE)[1]

    def with_role(self, role):
        cells = zip(chain(*self.frame.chars), chain(*self.frame.roles))
        return "".join(char for char, its_role in cells if its_role == role)

    @property
    def lines(self):
        return ["".join(line) for line in self.frame.chars]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def text(self):
        """The screen with wrapped lines joined. A panel's words come after the rest."""
        lines, placement = self.lines, self.placement
        if placement and placement.beside:
            panel = placement.words
            for y in range(panel.top, min(panel.bottom, self.size[0])):
                lines.append(lines[y][panel.left :])
                lines[y] = lines[y][: panel.left]
        return " ".join(" ".join(lines).split())

    @property
    def cursor(self):
        return getattr(self.app.screen, "cursor", None)

    @property
    def placement(self):
        """None on a screen without a board."""
        if self.cursor is None or not self.cursor.geometry.rows:
            return None
        geometry = self.cursor.geometry
        return self.app.context.place(geometry.grid, geometry.size == WIDE)

    @property
    def game(self):
        return self.controller.current.game

    def clear_board(self):
        """Reveal every safe square, as a player who knows the layout."""
        game = self.game
        for index in range(game.grid.size):
            if index not in game.layout.mines and not game.is_revealed(index) and not game.over:
                self.reveal(game.grid.square(index))
        return self

    def step_on_a_mine(self):
        return self.reveal(self.game.grid.square(min(self.game.layout.mines)))
