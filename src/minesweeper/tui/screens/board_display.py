"""What the board screen shows."""

from __future__ import annotations

from bisect import bisect
from typing import TYPE_CHECKING

from minesweeper.formats.drawing import ODDS_WIDTH, odds_text, percent
from minesweeper.formats.text import clock_text
from minesweeper.tui.board_view import ROLES, Look
from minesweeper.tui.frame import Frame
from minesweeper.tui.page import KeyHint, Line
from minesweeper.tui.themes import ODDS_ROLES

if TYPE_CHECKING:
    from minesweeper.tui.screens.board import BoardScreen

_SHADE_LIMITS = (0.2, 0.45)  # between the three shades that are not proofs


def draw_board_screen(screen: BoardScreen, frame: Frame) -> None:
    view, page = screen.view, screen.advisor.page
    view.set_width(ODDS_WIDTH if screen.shows_odds else 1)
    # After a click the board stays where it is, or a second click would hit another square.
    keep = screen.body if screen.by_mouse else None
    lines = _messages(screen, frame)
    screen.body = body = screen.page(
        frame, _header(screen), view.height, lines, _keys(screen), keep
    )
    if screen.paused:
        frame.put(body.top + body.height // 2, frame.width // 2 - 3, "Paused", "title")
    else:
        named = [*page.clues, *page.mines] if page and page.cursor == screen.cursor else []
        layout = screen.play.game.layout
        if screen.ending and layout and layout.bonus is not None:
            named = [layout.bonus]
        view.draw(frame, body, _look(screen), screen.cursor, named)


def _header(screen: BoardScreen) -> list[Line]:
    play, grid = screen.play, screen.play.game.grid
    title = f"Minesweeper  {grid.rows}x{grid.columns}{' no-guess' * play.setup.no_guess}"
    return [
        Line(title, "title"),
        Line(f"Mines {play.game.mines_left:<2}"),
        *[Line("Assisted", "warning")] * play.assisted,
        Line(f"Time {clock_text(play.seconds)}"),
    ]


def _look(screen: BoardScreen) -> Look:
    game, mines_shown, page = screen.play.game, screen.mines_shown, screen.advisor.page
    solution = screen.advisor.solution if screen.shows_odds else None

    def look(index: int) -> tuple[str, str]:
        mark = game.look(index, mines_shown)
        role = ROLES[mark]
        if solution and mark == "-":
            odds = solution.odds[index]
            mark, role = odds_text(odds, solution.is_estimate(index)), _shade(odds)
        if page:
            role = "cited" if index in page.clues else "marked" if index in page.mines else role
        return mark, role

    return look


def _shade(odds: float) -> str:
    return ODDS_ROLES[0 if odds == 0 else -1 if odds == 1 else 1 + bisect(_SHADE_LIMITS, odds)]


def _messages(screen: BoardScreen, frame: Frame) -> list[Line]:
    advisor = screen.advisor
    if screen.prompt:
        return screen.prompt.lines(frame)
    if screen.paused:
        return [Line("The clock is stopped."), screen.message]
    working = Line("Working..." * advisor.working, "title")
    if screen.ending:
        return [*screen.ending, Line(advisor.verdict or ""), working, screen.message]
    lines = [Line(_status(screen)), screen.message, working]
    if screen.play.protected and screen.refusal:
        return [lines[0], Line(screen.refusal, "warning")]
    if advisor.page:
        more = f" ({screen.app.bindings.label('hint')} for more)" * advisor.has_more
        lines.append(Line(advisor.page.text + more))
    return lines


def _status(screen: BoardScreen) -> str:
    cursor, solution = screen.cursor, screen.advisor.solution
    square = screen.play.game.grid.name(cursor).capitalize()
    if screen.app.odds and screen.play.protected:
        return f"{square}   Odds are on. The first reveal is safe."
    if not (screen.shows_odds and solution and cursor in solution.odds):
        return square
    odds = solution.odds[cursor]
    proof = {0.0: ", proven safe", 1.0: ", a proven mine"}.get(odds, "")
    return f"{square}   Odds of a mine: {percent(odds, solution.is_estimate(cursor))}{proof}"


def _keys(screen: BoardScreen) -> list[KeyHint]:
    game = screen.play.game
    if screen.prompt:
        return screen.prompt.keys()
    if screen.paused:
        first = [("pause", "resume")]
    elif game.over:
        first = [("review", "review"), ("undo", "undo"), ("back", "start screen")]
        first += [("continue", "play on")] * game.can_play_on
    else:
        first = [("move", "move"), ("reveal", "reveal"), ("flag", "flag"), ("mines", "mines")]
    return screen.hints(*first, ("new", "new"), ("quit", "quit"), ("help", "help"))
