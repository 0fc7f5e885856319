"""The analysis board: a position that is typed, read and kept, and what the solver makes of it."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.phrases import Clue, page_of, say, some_of
from minesweeper.dealer.fitting import fitting_layout
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import TAKEN_AS_ALL, Board, BoardError, Purpose, board_error
from minesweeper.formats.board_files import read_board
from minesweeper.formats.exchange.jsminesweeper import mine_file_text
from minesweeper.formats.game_files import MAX_BYTES
from minesweeper.formats.text import capital, whole_number
from minesweeper.formats.typed_values import parse_size
from minesweeper.play.controller import Controller
from minesweeper.play.race import evenly_started
from minesweeper.play.replies import Pager, Reply, after_warning, write_file
from minesweeper.rules.game import Game
from minesweeper.rules.grid import MAX_SIDE, Grid, grid_of
from minesweeper.rules.position import Position
from minesweeper.rules.record import Move, Origin, Record, record_of
from minesweeper.rules.setup import LEVELS, level_of, usual_mines
from minesweeper.rules.words import plural
from minesweeper.solver.counting.census import Census
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.counting.totals import solve_for_any_total
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guessing.weighing import GuessEvaluator, Weight
from minesweeper.solver.proving.contradiction import Contradiction, find_contradiction
from minesweeper.storage.files import cause_of, make_folder, read_at_most, write_whole


class Draft(NamedTuple):
    """No layout need fit it."""

    grid: Grid
    marks: str  # one character a square: its clue, '-' or 'F'
    mines: int
    total_is_assumed: bool = False  # neither its text nor the player has given one

    @property
    def position(self) -> Position:
        """Flags are the player's notes, here as in a game."""
        return Position(self.grid, self.marks.replace("F", "-"), self.mines)

    @property
    def flags(self) -> frozenset[int]:
        return frozenset(index for index, mark in enumerate(self.marks) if mark == "F")

    @property
    def is_blank(self) -> bool:
        return not self.marks.strip("-")

    @property
    def text(self) -> str:
        """As a file that has the total."""
        return mine_file_text(*self)

    def with_total(self, mines: int) -> "Draft":
        return self._replace(mines=mines, total_is_assumed=False)

    def with_mark(self, index: int, mark: str) -> "Draft":
        return self._replace(marks=self.marks[:index] + mark + self.marks[index + 1 :])

    def resized(self, rows: int, columns: int) -> "Draft":
        """The top left corner stays."""
        kept = [row[:columns].ljust(columns, "-") for row in self.grid.split(self.marks)[:rows]]
        marks = "".join(kept).ljust(rows * columns, "-")
        resized = self._replace(grid=grid_of(rows, columns), marks=marks)
        return resized._replace(mines=min(self.mines, rows * columns))

    def with_usual_total(self) -> "Draft":
        """Only a level's total is more than an assumption."""
        size = self.grid.rows, self.grid.columns
        mines = usual_mines(*size)
        is_assumed = self.total_is_assumed or not level_of(*size, mines)
        return self._replace(mines=mines, total_is_assumed=is_assumed)

    def is_still_to_type(self, index: int) -> bool:
        """A game reveals every neighbour of a 0, so a hidden one was missed in copying."""
        marks = self.marks
        return marks[index] == "-" and any(marks[each] == "0" for each in self.grid.around[index])


def blank_draft(rows: int, columns: int, mines: int) -> Draft:
    return Draft(grid_of(rows, columns), "-" * (rows * columns), mines)


def draft_of(game: Game) -> Draft:
    return Draft(game.grid, game.marks.decode(), game.mines)


Read = Callable[[Purpose], Board]  # raises BoardError

_MOST_KEPT = 10


def paste_reader(text: str) -> Read:
    """A paste is read exactly as a file of the same text is."""
    return partial(read_board, text.encode(errors="replace"), "the paste")


def read_draft(read: Read, mines: int | None = None) -> tuple[Draft, str]:
    """And a note on how it was read. Raises BoardError.

    The total is `mines`, or the one that the text states, or that of a whole layout. Failing those
    it is assumed, and any marks for mines are the player's flags.
    """
    board = None
    if mines is None:
        with suppress(BoardError):
            board = read(Purpose.BOARD)
    if board is None or not board.gives_total:
        board = read(Purpose.POSITION)
    position = board.position(mines)
    if mines is None and board.total_may_count_flags:
        board = board.noting(TAKEN_AS_ALL)
    is_assumed = mines is None and not board.gives_total
    if is_assumed:
        position = position._replace(mines=usual_mines(position.grid.rows, position.grid.columns))
    if position.mines > position.grid.size:
        squares = plural(position.grid.size, "square")
        raise board_error(board.name, f"{position.mines} mines do not go on {squares}")
    marks = ["F" if index in board.flags else mark for index, mark in enumerate(position.marks)]
    note = f"{capital(board.note)}." if board.note else ""
    return Draft(position.grid, "".join(marks), position.mines, is_assumed), note


def read_paste(text: str) -> Record | tuple[Draft, str]:
    """Mines alone, such as a game ID holds, are a game to play. Anything with clues is a position.

    Raises BoardError.
    """
    read = paste_reader(text)
    with suppress(BoardError):
        board = read(Purpose.BOARD)
        if set("".join(board.rows)) == {"x", "-"} and not (board.view or board.note):
            return evenly_started(board, Origin.PASTED)
    return read_draft(read)


class KeptPositions:
    """The latest is analysis.mine. Each also has a file of its own, so two copies lose nothing."""

    def __init__(self, folder: str) -> None:
        self._latest = os.path.join(folder, "analysis.mine")
        self._folder = os.path.join(folder, "positions")
        self._file: str | None = None  # of the position that is being edited

    def latest(self) -> Draft | None:
        """None if there is none. Raises OSError, and BoardError if it is damaged."""
        return _read_file(self._latest) if os.path.lexists(self._latest) else None

    def all(self) -> list[Draft]:
        """Those that can be read, the oldest first."""
        return list(self._by_file().values())

    def begin_another(self) -> None:
        self._file = None

    def keep(self, draft: Draft) -> None:
        """A blank position takes no place among the ten. Raises OSError."""
        make_folder(self._folder)
        if self._file is None:
            with suppress(BoardError):  # an earlier version kept analysis.mine alone
                if (latest := self.latest()) and not latest.is_blank and latest not in self.all():
                    write_whole(self._new_file(), latest.text)
        if draft.is_blank:
            self._file = None
        else:
            is_new, self._file = self._file is None, self._file or self._new_file()
            write_whole(self._file, draft.text)
            if is_new:
                self._remove_surplus(draft)
        write_whole(self._latest, draft.text)

    def _remove_surplus(self, draft: Draft) -> None:
        others = {file: kept for file, kept in self._by_file().items() if file != self._file}
        staying = [file for file, kept in others.items() if kept != draft][1 - _MOST_KEPT :]
        for file in others.keys() - staying:
            with suppress(FileNotFoundError):
                os.remove(file)

    def _by_file(self) -> dict[str, Draft]:
        found = []
        for name in os.listdir(self._folder) if os.path.isdir(self._folder) else []:
            with suppress(OSError, BoardError):
                if (number := _number_of(name)) is not None:
                    file = os.path.join(self._folder, name)
                    found.append((os.path.getmtime(file), number, file, _read_file(file)))
        return {file: draft for _, _, file, draft in sorted(found)}

    def _new_file(self) -> str:
        """Its name has the process in it, since another copy may take the same number."""
        number = max((_number_of(name) or 0 for name in os.listdir(self._folder)), default=0) + 1
        return os.path.join(self._folder, f"{number}-{os.getpid()}.mine")


def _number_of(name: str) -> int | None:
    return whole_number(name.partition("-")[0]) if name.endswith(".mine") else None


def _read_file(path: str) -> Draft:
    return read_draft(partial(read_board, read_at_most(path, MAX_BYTES), os.path.basename(path)))[0]


_MOST_LAYOUTS_NAMED = 999_999
_BRIEFLY = 0.004  # seconds to wait for a figure, before a frame goes without it


class Findings(NamedTuple):
    position: Position  # with the total that was used
    summary: str
    evaluator: GuessEvaluator | None = None  # None if no layout fits
    at_fault: frozenset[int] = frozenset()  # clues
    census: Census | None = None  # of the layouts with that total, even an assumed one
    totals: str = ""  # those that fit, such as "2 to 17", if the total is assumed


def examine(position: Position, total_is_assumed: bool = False) -> Findings:
    """An assumed total moves to the nearest one that fits, and proves nothing."""
    try:
        any_total = solve_for_any_total(position) if total_is_assumed else None
        if any_total:
            position = position._replace(mines=any_total.nearest(position.mines))
        solution = counted = solve(position)
    except ImpossiblePosition as error:
        found = find_contradiction(position, error)
        return Findings(position, _cause(position, found), at_fault=frozenset(found.clues))
    if any_total and len(any_total.totals) != 1:
        solution = counted.without_trusting_the_total(any_total.safe, any_total.mines)
    findings = Findings(
        position, summary_of(solution), GuessEvaluator(solution), census=counted.census
    )
    return findings._replace(totals=any_total.span) if any_total else findings


def summary_of(solution: Solution) -> str:
    safe = len(solution.safe)
    found = f"{plural(safe, 'square')} {'is' if safe == 1 else 'are'} safe."
    if solution.total_is_assumed:
        return f"{found[:-1] if safe else 'No square is safe'} under every total."
    if solution.census is None:
        return f"Too tangled to count. {found if safe else ''}".strip()
    if solution.odds.keys() == solution.mines:
        return "Only mines are left: this game is won."
    layouts = solution.census.layouts
    fit = "One layout fits." if layouts == 1 else ""
    if 1 < layouts <= _MOST_LAYOUTS_NAMED:
        fit = f"{layouts:,} layouts fit."
    return f"{found if safe else 'Nothing is safe.'} {fit}".strip()


def _cause(position: Position, found: Contradiction) -> str:
    total, totals, grid = position.mines, found.totals, position.grid
    if len(found.clues) == 1:
        (clue,) = found.clues
        hidden = sum(position.marks[square] == "-" for square in grid.around[clue])
        if hidden < int(position.marks[clue]):
            room = f"only {plural(hidden, 'hidden square')}" if hidden else "no hidden square"
            return f"The {position.marks[clue]} at {grid.name(clue)} touches {room}."
    if found.clues:
        clues = some_of([Clue(clue) for clue in found.clues], "clue")
        return page_of(position, [say("No layout fits @.", clues)], {}).text
    if totals and total < totals[0]:
        return f"The clues need at least {plural(totals[0], 'mine')}, but the total is {total}."
    if totals and total > totals[-1]:
        return f"There is room for at most {plural(totals[-1], 'mine')}, but the total is {total}."
    return f"No layout fits these clues with a total of {plural(total, 'mine')}."


def _best_guesses(evaluator: GuessEvaluator) -> list[Weight]:
    """As a function, so that a job can work them out."""
    return evaluator.guesses


class _Before(NamedTuple):
    draft: Draft
    square: int | None  # that the change was made on
    is_another: bool  # a position from elsewhere took its place


class AnalysisBoard:
    """Every change is kept, and can be taken back."""

    def __init__(self, controller: Controller) -> None:
        self.trouble = ""  # with the file that the position is kept in, until it has been told
        # `update` works these out in the background. Each is empty until it is known.
        self.findings: Findings | None = None
        self.guesses: list[Weight] = []
        self.at_cursor: Weight | None = None
        self.pager: Pager | None = None
        self._hint_near: int | None = None  # None while no hint is wanted
        self._controller = controller
        self._kept = KeptPositions(controller.history.folder)
        self._could_keep = True
        self.draft = blank_draft(*LEVELS["beginner"])
        try:
            self.draft = self._kept.latest() or self.draft
        except (OSError, BoardError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else str(error)
            self.trouble = f"Your last position cannot be read: {cause}."
        earlier = [draft for draft in self._kept.all() if draft != self.draft]
        self._earlier = [_Before(draft, None, is_another=True) for draft in earlier]

    @property
    def total(self) -> int:
        """An assumed one is moved to where it fits."""
        findings, draft = self.findings, self.draft
        return findings.position.mines if findings and draft.total_is_assumed else draft.mines

    def update(self, cursor: int) -> None:
        jobs, draft = self._controller.jobs, self.draft
        self.findings = jobs.result(partial(examine, draft.position, draft.total_is_assumed))
        self.guesses, self.at_cursor = [], None
        if self.findings is None or (evaluator := self.findings.evaluator) is None:
            return
        solution, near = evaluator.solution, self._hint_near
        self.guesses = jobs.result(partial(_best_guesses, evaluator), _BRIEFLY) or []
        if near is not None and self.pager is None:
            work = partial(
                find_hint, self.findings.position, solution, near, draft.flags, evaluator
            )
            self.pager = Pager(hint.pages) if (hint := jobs.result(work)) else None
        if cursor in solution.odds:
            self.at_cursor = jobs.result(partial(GuessEvaluator.weigh, evaluator, cursor), _BRIEFLY)

    def ask_hint(self, near: int) -> None:
        self._hint_near = near

    def drop_hint(self) -> bool:
        """Return whether there was one."""
        was_wanted, self._hint_near, self.pager = self._hint_near is not None, None, None
        return was_wanted

    def step_total(self, by: int) -> None:
        self.edit(self.draft.with_total(min(max(self.total + by, 0), self.draft.grid.size)))

    def step_size(self, by: int) -> None:
        rows, columns = self.draft.grid.rows + by, self.draft.grid.columns + by
        if min(rows, columns) >= 1 and max(rows, columns) <= MAX_SIDE:
            self.edit(self.draft.resized(rows, columns))

    def set_total(self, text: str) -> Reply:
        mines, squares = whole_number(text), self.draft.grid.size
        if mines is None or not 0 <= mines <= squares:
            return Reply(f"The total must be 0 to {squares}.", failed=True)
        self.edit(self.draft.with_total(mines))
        return Reply()

    def set_size(self, text: str) -> Reply:
        """The total follows the size, unless it was set by hand."""
        try:
            resized = self.draft.resized(*parse_size(text))
        except ValueError as error:
            return Reply(f"The size {error}.", failed=True)
        follows = (
            self.draft.total_is_assumed or self.draft.mines == self.draft.with_usual_total().mines
        )
        self.edit(resized.with_usual_total() if follows else resized)
        return Reply()

    def open(self, draft: Draft, is_of_a_game: bool) -> None:
        """The position that it replaces can be had back, unless that was blank.

        A game's position can be opened again, so until it is edited the other stays on file.
        """
        is_edited = bool(self._earlier) and not self._earlier[-1].is_another
        if draft != self.draft and (is_edited or not self.draft.is_blank):
            self._earlier.append(_Before(self.draft, None, is_another=True))
        self._kept.begin_another()
        self._take(draft, keep=not is_of_a_game)

    def edit(self, draft: Draft, square: int | None = None) -> None:
        if draft != self.draft:
            self._earlier.append(_Before(self.draft, square, is_another=False))
            self._take(draft)

    def undo(self) -> Reply:
        def go_ahead() -> Reply:
            before = self._earlier.pop()
            if before.is_another:
                self._kept.begin_another()
            self._take(before.draft)
            return Reply(changed=True, square=before.square)

        if not self._earlier:
            return Reply("There is no change to take back.")
        is_another = self._earlier[-1].is_another
        warning = "That leaves this position, and opens the one before." if is_another else ""
        return after_warning(warning, go_ahead)

    def write(self, name: str) -> Reply:
        return write_file(name, self.draft.text.splitlines())

    def play_on(self) -> Reply:
        """In an assisted game, on any one of the layouts that fit."""
        if (findings := self.findings) is None:
            return Reply("The odds are still being worked out.")
        if findings.evaluator is None:
            return Reply("No layout fits this position, so it cannot be played.")
        draft = self.draft
        if findings.census is None:
            return Reply("This position is too tangled to deal fairly, so it cannot be played.")
        if findings.position.marks.count("-") == findings.position.mines:
            return Reply("No safe square is left to reveal.")
        layout = fitting_layout(findings.position, findings.census, stream(None))
        flags = [Move(0.0, "flag", *draft.grid.square(index)) for index in sorted(draft.flags)]
        record = record_of(layout, Origin.PASTED)._replace(moves=tuple(flags), assists={"odds": 0})
        return self._controller.start_instead(record)

    def _take(self, draft: Draft, keep: bool = True) -> None:
        self.draft = draft
        self.drop_hint()
        if not keep:
            return
        try:
            self._kept.keep(draft)
            self._could_keep = True
        except OSError as error:
            if self._could_keep:
                self.trouble = f"This position cannot be kept for next time: {cause_of(error)}."
            self._could_keep = False
