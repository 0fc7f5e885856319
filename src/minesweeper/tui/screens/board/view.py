"""What the board screen shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.formats.drawing import percent
from minesweeper.formats.text import capital, clock_text
from minesweeper.play import wording
from minesweeper.play.standing import is_assisted
from minesweeper.rules.setup import level_of
from minesweeper.tui.drawing.arrangement import KeyHint, key_spans
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.placement import Placement
from minesweeper.tui.drawing.tiles import ROLES, Tile
from minesweeper.tui.drawing.words import Paragraph, Span
from minesweeper.tui.screens.board.ending import Ending
from minesweeper.tui.screens.board.prompt import Prompt
from minesweeper.tui.screens.scene.tile_choice import CLUES, clue_tile, odds_tile
from minesweeper.tui.screens.scene.view import Scene
from minesweeper.tui.screens.screen import Context

if TYPE_CHECKING:
    from minesweeper.coach.explaining.pages import HintPage

_IN_PLAY = (
    *(("move", "move"), ("reveal", "reveal"), ("flag", "flag"), ("hint", "hint")),
    *(("odds", "odds"), ("mines", "mines"), ("new", "new")),
)
_WAYS_OUT = (("quit", "quit"), ("help", "help"))


class BoardDisplay(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.commands, self.advisor = context.commands, context.commands.advisor
        self.show_game(None)

    def show_game(self, cursor: int | None) -> None:
        self.in_hand = in_hand = self.commands.in_hand
        grid = in_hand.game.grid
        if cursor is None:
            cursor = grid.index(*in_hand.moves[-1].square) if in_hand.moves else grid.centre
        self.show_grid(grid, cursor if in_hand.start_square is None else in_hand.start_square)
        self.message = Span("")
        self.refusal = ""  # why no board was dealt; it outlasts the keys typed while dealing
        self.prompt: Prompt | None = None
        self.ending: Ending | None = None
        self.daily_note = ""
        self.paused = False

    @property
    def shows_game(self) -> bool:
        return not self.paused

    @property
    def page(self) -> HintPage | None:
        """The page of a hint, or of a loss's verdict, that is drawn on the board."""
        pages = self.advisor.verdict_pages
        return pages[self.ending.page % len(pages)] if self.ending and pages else self.advisor.page

    def mark_of(self, index: int) -> str:
        return chr(self.in_hand.game.marks[index])

    def tile_of(self, index: int) -> Tile:
        game, solution = self.in_hand.game, self.advisor.solution
        if self.ending:
            return self._tile_at_ending(self.ending, index)
        mark = game.look(index, self.commands.mines_shown)
        if mark == "-" and solution and self.commands.odds_on:
            return odds_tile(game.grid, game.marks, solution, index)
        if mark in CLUES and self.context.preferences.mark_clues:
            return clue_tile(game.grid, game.marks, index)
        return mark, ROLES[mark]

    def _tile_at_ending(self, ending: Ending, index: int) -> Tile:
        game = self.in_hand.game
        mark = game.look(index, self.commands.mines_shown)
        if ending.page and mark != "X":  # the verdict argues from what the player could see
            mark = self.mark_of(index)
        if game.state == "lost" and mark in CLUES:
            return mark, "finished"  # so that the mines and the verdict stand out
        return mark, "cleared" if game.cleared and mark == "F" else ROLES[mark]

    def draw(self, frame: Frame) -> None:
        placement = self.place(frame, self.commands.shows_odds)
        words = self._words(placement.words.width)
        placement = self.make_room(placement, words)
        self._draw_header(frame, placement)
        if self.paused:
            board = placement.board
            frame.put(
                board.top + board.height // 2, board.left, "Paused".center(board.width), "title"
            )
        else:
            self.draw_board(frame, placement, self._special_tiles(), self._named_squares())
        quiet = self.prompt or self.paused or self.ending
        status = [] if quiet else self._status()
        self.draw_words(frame, placement, words, self._keys(), self._choices(), status)

    def _special_tiles(self) -> dict[int, Tile]:
        tiles = self.pointed_tiles(self.page)
        if (start := self.in_hand.start_square) is not None:
            tiles[start] = "o", "start"
        tiles |= dict.fromkeys(self.pressed_squares(), ("-", "pressed"))
        if self.ending and (wave := self.ending.wave(self.view.geometry, self.cursor)):
            role = self.ending.role
            tiles |= {square: (self.tile_of(square)[0], role) for square in wave}
        return tiles

    def _named_squares(self) -> list[int]:
        """Those to keep in view on a board that scrolls, the most wanted last."""
        page, layout = self.page, self.in_hand.game.layout
        named = [layout.bonus] if self.ending and layout and layout.bonus is not None else []
        if page and (self.ending or page.cursor in (None, self.cursor)):
            named += sorted(page.pointers, key=lambda square: square in page.words)
        return named

    def _draw_header(self, frame: Frame, placement: Placement) -> None:
        in_hand = self.in_hand
        tag = "Assisted" if is_assisted(in_hand.record()) else ""
        if self.ending:
            self.draw_header(frame, placement, [], tag, "warning")
            self.ending.draw_banner(frame, placement.header)
            return
        parts = [
            Span(f"Mines {in_hand.game.mines_left:<2}", "counter"),
            Span(self._title(), "faint"),
            Span(f"Time {clock_text(in_hand.seconds)}", "title"),
        ]
        self.draw_header(frame, placement, parts, tag, "warning")

    def _title(self) -> str:
        setup, level = self.in_hand.setup, level_of(*self.in_hand.setup.size)
        if self.in_hand.day:
            return "Daily"
        title = level.title() if level else f"{setup.rows}x{setup.columns}"
        kind = "no-guess" if setup.difficulty == "normal" else setup.difficulty
        return f"{title} {kind}" if setup.no_guess else title

    def _words(self, width: int) -> list[Paragraph]:
        if self.prompt:
            return self.prompt.words(width)
        if self.paused:
            return [[Span("The clock is stopped.")], [self.message]]
        back = self.label("back")
        if self.commands.dealing:
            return [[Span(f"{wording.DEALING} {back} cancels.", "title")]]
        if self.in_hand.protected and self.refusal:
            return [[Span(f"{self.refusal} {back} goes to the start screen.", "warning")]]
        if self.ending and self.message.text:
            return [[self.message]]
        working = Span("Working..." if self.advisor.working else "", "title")
        daily = Span(self.daily_note)
        if self.in_hand.start_square is not None:
            daily = Span(f"{self.daily_note} Reveal the marked square to start.")
        figures = self.ending.words() if self.ending else []
        return [*self._explanation(), *figures, [daily], [self.message], [working]]

    def _explanation(self) -> list[Paragraph]:
        if (page := self.page) is None:
            return []
        if self.ending:
            has_more = self.ending.page + 1 < len(self.advisor.verdict_pages)
            title = capital(page.title)
            keys = [("hint", "more" if self.ending.page else "why")] if has_more else []
        else:
            title = f"Hint: {page.title}" if page.title else "Hint"
            keys = [("hint", "more")] if self.advisor.has_more else []
            if not keys and page.cursor == self.cursor and self.mark_of(self.cursor) == "-":
                keys = [("reveal", "reveal it")]
            keys.append(("back", "close"))
        return [[Span(title, "title")], *self.page_words(page), key_spans(self.hints(*keys))]

    def _status(self) -> Paragraph:
        cursor, solution = self.cursor, self.advisor.solution
        square = self.in_hand.game.grid.name(cursor).capitalize()
        note = ""
        if self.commands.odds_on and self.in_hand.protected:
            note = "\nOdds are on. The first reveal is safe."
        elif self.commands.shows_odds and solution and cursor in solution.odds:
            odds = solution.odds[cursor]
            proof = {0.0: ", proven safe", 1.0: ", a proven mine"}.get(odds, "")
            note = f"\nOdds of a mine: {percent(odds, solution.is_estimate(cursor))}{proof}"
        return [Span(square, "faint"), Span(note)]

    def _choices(self) -> list[KeyHint]:
        """The two or three things to do after an ending."""
        if self.prompt or not self.ending:
            return []
        new, again = ("new", "new game"), ("again", "same board")
        if self.in_hand.game.can_play_on:
            return self.hints(("continue", "play on"), new, again)
        if self.in_hand.day:
            return self.hints(("share", "copy result"), again, ("review", "review"))
        if self.advisor.lost_by_mistake:
            return self.hints(new, again, ("learn", "practise it"))
        return self.hints(new, again, ("review", "review"))

    def _keys(self) -> list[KeyHint]:
        if self.prompt:
            return self.prompt.keys()
        if self.paused:
            return self.hints(("pause", "resume"), ("new", "new"), *_WAYS_OUT)
        if self.ending:
            others = [("review", "review"), ("undo", "undo"), ("share", "share")]
            return self.hints(*others, ("back", "start screen"), *_WAYS_OUT)
        return self.hints(*_IN_PLAY, *_WAYS_OUT)
