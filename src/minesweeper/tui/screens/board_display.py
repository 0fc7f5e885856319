"""What the board screen shows."""

from bisect import bisect

from minesweeper.formats.drawing import ODDS_WIDTH, odds_text, percent
from minesweeper.formats.text import clock_text
from minesweeper.play import wording
from minesweeper.play.standing import is_assisted
from minesweeper.tui.drawing.arrangement import Body, KeyHint, Line
from minesweeper.tui.drawing.board_view import ROLES, BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ODDS_ROLES
from minesweeper.tui.screens.prompt import Prompt
from minesweeper.tui.screens.screen import Context, Screen

_SHADE_LIMITS = (0.2, 0.45)  # between the three shades that are not proofs


class BoardDisplay(Screen):
    name = "board"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.commands, self.advisor = context.commands, context.commands.advisor
        self.show_game(None)

    def show_game(self, cursor: int | None) -> None:
        self.play = play = self.commands.play
        grid = play.game.grid
        last = grid.index(*play.moves[-1].square) if play.moves else grid.centre
        self.cursor = last if cursor is None else cursor
        self.view = BoardView(grid)
        self.message = Line("")
        self.refusal = ""  # why no board was dealt; it outlasts the keys typed while dealing
        self.prompt: Prompt | None = None
        self.paused = self.by_mouse = False
        self._body: Body | None = None  # where the board was drawn
        self._figures = ""

    @property
    def shows_game(self) -> bool:
        return not self.paused

    def draw(self, frame: Frame) -> None:
        view, page, layout = self.view, self.advisor.page, self.play.game.layout
        view.set_width(ODDS_WIDTH if self.commands.shows_odds else 1)
        # After a click the board stays where it is, or a second click would hit another square.
        keep = self._body if self.by_mouse else None
        lines = self._messages(frame)
        self._body = body = self.arrange(
            frame, self._header(), view.height, lines, self._keys(), keep
        )
        if self.paused:
            frame.put(body.top + body.height // 2, frame.width // 2 - 3, "Paused", "title")
            return
        named = [*page.pointers] if page and page.cursor == self.cursor else []
        if self.play.game.over and layout and layout.bonus is not None:
            named = [layout.bonus]
        view.draw(frame, body, self._look, self.cursor, named)

    def _header(self) -> list[Line]:
        play, grid = self.play, self.play.game.grid
        title = f"Minesweeper  {grid.rows}x{grid.columns}"
        return [
            Line(f"{title} no-guess" if play.setup.no_guess else title, "title"),
            Line(f"Mines {play.game.mines_left:<2}"),
            *([Line("Assisted", "warning")] if is_assisted(play.record()) else []),
            Line(f"Time {clock_text(play.seconds)}"),
        ]

    def _look(self, index: int) -> tuple[str, str]:
        page, solution = self.advisor.page, self.advisor.solution
        mark = self.play.game.look(index, self.commands.mines_shown)
        role = ROLES[mark]
        if solution and mark == "-" and self.commands.odds_on:
            odds = solution.odds[index]
            mark, role = odds_text(odds, solution.is_estimate(index)), _shade(odds)
        if page and index in page.pointers:
            role = "cited" if mark.isdigit() else "marked"
        return mark, role

    def _messages(self, frame: Frame) -> list[Line]:
        play, advisor, label = self.play, self.advisor, self.context.bindings.label
        self._figures = (self._figures or wording.figures(play)) if play.game.over else ""
        if self.prompt:
            return self.prompt.lines(frame)
        if self.paused:
            return [Line("The clock is stopped."), self.message]
        working = Line("Working..." if advisor.working else "", "title")
        if play.game.over:
            headline = Line(wording.headline(play), "win" if play.game.state == "won" else "lose")
            note = advisor.verdict or wording.time_note(self.context.keeper)
            return [headline, Line(self._figures), Line(note), working, self.message]
        lines = [Line(self._status()), self.message, working]
        if self.commands.dealing:
            return [lines[0], Line(f"{wording.DEALING} {label('back')} cancels.", "title")]
        if play.protected and self.refusal:
            refusal = f"{self.refusal} {label('back')} goes to the start screen."
            return [lines[0], Line(refusal, "warning")]
        if advisor.page:
            more = f" ({label('hint')} for more)" if advisor.has_more else ""
            lines.append(Line(advisor.page.text + more))
        return lines

    def _status(self) -> str:
        cursor, solution = self.cursor, self.advisor.solution
        square = self.play.game.grid.name(cursor).capitalize()
        if self.commands.odds_on and self.play.protected:
            return f"{square}   Odds are on. The first reveal is safe."
        if not (self.commands.shows_odds and solution and cursor in solution.odds):
            return square
        odds = solution.odds[cursor]
        proof = {0.0: ", proven safe", 1.0: ", a proven mine"}.get(odds, "")
        return f"{square}   Odds of a mine: {percent(odds, solution.is_estimate(cursor))}{proof}"

    def _keys(self) -> list[KeyHint]:
        game = self.play.game
        if self.prompt:
            return self.prompt.keys()
        if self.paused:
            first = [("pause", "resume")]
        elif game.over:
            first = [("review", "review"), ("undo", "undo"), ("back", "start screen")]
            first += [("continue", "play on")] if game.can_play_on else []
        else:
            first = [("move", "move"), ("reveal", "reveal"), ("flag", "flag"), ("mines", "mines")]
        return self.hints(*first, ("new", "new"), ("quit", "quit"), ("help", "help"))


def _shade(odds: float) -> str:
    return ODDS_ROLES[0 if odds == 0 else -1 if odds == 1 else 1 + bisect(_SHADE_LIMITS, odds)]
