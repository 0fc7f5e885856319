"""What a player can do on the analysis board. Every change is kept, and can be taken back."""

from random import Random
from typing import NamedTuple

from minesweeper.dealer.fitting import fitting_layout
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import printable
from minesweeper.play.analysis.draft import Draft, blank_draft
from minesweeper.play.analysis.sources import KeptPositions
from minesweeper.play.analysis.weigher import Weigher
from minesweeper.play.commands import Commands, Question, Reply
from minesweeper.rules.record import Move, Origin, record_of
from minesweeper.rules.setup import LEVELS
from minesweeper.storage.boards import save_board
from minesweeper.storage.files import cause_of


class _Before(NamedTuple):
    draft: Draft
    square: int | None  # that the change was made on
    is_another: bool  # a position from elsewhere took its place


class AnalysisBoard:
    def __init__(self, commands: Commands, random: Random) -> None:
        self.weigher = Weigher(commands.keeper.worker)
        self.trouble = ""  # with the file that the position is kept in, until it has been told
        self._commands, self._random = commands, random
        self._kept = KeptPositions(commands.keeper.history.folder)
        self._could_keep = True
        self.draft = blank_draft(*LEVELS["beginner"])
        try:
            self.draft = self._kept.latest() or self.draft
        except (OSError, BoardError) as error:
            cause = cause_of(error) if isinstance(error, OSError) else str(error)
            self.trouble = f"Your last position cannot be read: {cause}."
        earlier = [draft for draft in self._kept.all() if draft != self.draft]
        self._earlier = [_Before(draft, None, is_another=True) for draft in earlier]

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
        if self._earlier[-1].is_another:
            return Reply(
                question=Question("That goes back to the position before this one.", go_ahead)
            )
        return go_ahead()

    def write(self, name: str) -> Reply:
        try:
            save_board(name, self.draft.text.splitlines())
        except BoardError as error:
            return Reply(str(error), failed=True)
        return Reply(f"Wrote {printable(name.strip())}.")

    def play_on(self) -> Reply:
        """In an assisted game, on any one of the layouts that fit."""
        if (findings := self.weigher.findings) is None:
            return Reply("The odds are still being worked out.")
        if findings.evaluator is None:
            return Reply("No layout fits this position, so it cannot be played.")
        draft = self.draft
        if findings.census is None:
            return Reply("This position is too tangled to draw a layout for it fairly.")
        if findings.position.marks.count("-") == findings.position.mines:
            return Reply("No safe square is left to reveal.")
        layout = fitting_layout(findings.position, findings.census, self._random)
        flags = [Move(0.0, "flag", *draft.grid.square(index)) for index in sorted(draft.flags)]
        record = record_of(layout, Origin.PASTED)._replace(moves=tuple(flags), assists={"odds": 0})
        return self._commands.start_instead(record)

    def _take(self, draft: Draft, keep: bool = True) -> None:
        self.draft = draft
        self.weigher.drop_hint()
        if not keep:
            return
        try:
            self._kept.keep(draft)
            self._could_keep = True
        except OSError as error:
            if self._could_keep:
                self.trouble = f"This position cannot be kept for next time: {cause_of(error)}."
            self._could_keep = False
