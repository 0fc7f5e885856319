"""The analysis board: what a player can do to a position, and what the solver makes of it."""

from functools import partial
from typing import NamedTuple

from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.phrases import Clue, page_of, say, some_of
from minesweeper.dealer.fitting import fitting_layout
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import whole_number
from minesweeper.formats.typed_values import parse_size
from minesweeper.play.controller import Controller
from minesweeper.play.positions import Draft, KeptPositions, blank_draft
from minesweeper.play.replies import Pager, Reply, after_warning, write_file
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.position import Position
from minesweeper.rules.record import Move, Origin, record_of
from minesweeper.rules.setup import LEVELS
from minesweeper.rules.words import plural
from minesweeper.solver.counting.census import Census
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.counting.totals import solve_for_any_total
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guessing.weighing import GuessEvaluator, Weight
from minesweeper.solver.proving.contradiction import Contradiction, find_contradiction
from minesweeper.storage.files import cause_of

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
    """The best move, and while no square is safe the next best guesses."""
    return evaluator.guesses or (
        [evaluator.weigh(evaluator.advice.square)] if evaluator.advice else []
    )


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
        warning = "That goes back to the position before this one." if is_another else ""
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
            return Reply("This position is too tangled to draw a layout for it fairly.")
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
