"""Where a game's clicks went. Each gains the 3BV that it solved, less one.

A flag is charged to the first chord that used it, so the losses add up to clicks less 3BV solved.
"""

from collections import defaultdict
from enum import Enum
from typing import NamedTuple

from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.game import Game
from minesweeper.rules.layout import FLAG
from minesweeper.rules.measures import ThreeBV
from minesweeper.rules.record import Move, Record, Wasted


class Account(Enum):
    """What a click's gain or loss is put down to. The value is its name in a summary."""

    WASTED = "wasted clicks"
    UNUSED_FLAG = "flags never used"
    POOR_CHORD = "chords that did not pay"
    NEEDLESS_REVEAL = "reveals beside an opening"
    FATAL = "the reveal of a mine"
    GOOD_CHORD = "chords that paid"
    EVEN = ""


class Click(NamedTuple):
    after: int  # so many moves
    seconds: float
    kind: str
    square: int | None  # None if it missed the board
    account: Account
    loss: int = 0  # in clicks; a gain is below 0
    solved: int = 0  # of the 3BV
    flags: tuple[int, ...] = ()  # those charged to a chord; or that a flag set, and none used


def ledger_of(record: Record) -> list[Click]:
    """In order, with the flags from one clue as one entry. Its wasted clicks must be known."""
    assert record.wasted is not None
    keeper = _Bookkeeper(record)
    wasted: dict[int, list[Wasted]] = defaultdict(list)
    for click in record.wasted:
        wasted[click.after].append(click)
    for number, move in cancellable(enumerate([*record.moves, None])):
        for _, seconds, kind, square in wasted[number]:
            index = square and record.setup.grid.index(*square)
            keeper.clicks.append(Click(number, seconds, kind, index, Account.WASTED, 1))
        if move:
            keeper.enter(number, move)
    return keeper.clicks


def losses_by_account(clicks: list[Click]) -> dict[Account, int]:
    totals = dict.fromkeys(Account, 0)
    for click in clicks:
        totals[click.account] += click.loss
    del totals[Account.EVEN]
    return totals


class _Bookkeeper:
    def __init__(self, record: Record) -> None:
        assert record.layout is not None
        self.clicks: list[Click] = []
        self._game, self._unclicked = Game.of(record.layout), record.unclicked
        self._board = ThreeBV(record.layout)
        self._board.reveal(record.layout.revealed)
        self._unused: dict[int, int] = {}  # for each such flag, the place of the click that set it

    def enter(self, number: int, move: Move) -> None:
        game = self._game
        game.play_on()
        square = game.grid.index(*move.square)
        is_a_chord = game.is_revealed(square) and move.kind != "flag"
        changed = game.apply(move.kind, square)
        click = Click(number, move.seconds, move.kind, square, Account.WASTED, 1)
        if number in self._unclicked:
            self._unused.pop(square, None)
        elif not changed:
            self.clicks.append(click)
        elif move.kind == "flag":
            self._flag(click, changed)
        else:
            solved = self._board.reveal(changed)
            self.clicks.append(
                self._chord(click, square, solved) if is_a_chord else self._reveal(click, solved)
            )

    def _flag(self, click: Click, toggled: list[int]) -> None:
        """It is a loss until a chord uses it. Taking one off always is."""
        for square in toggled:
            if self._game.marks[square] == FLAG:
                self._unused[square] = len(self.clicks)
            else:
                self._unused.pop(square, None)
        self.clicks.append(
            click._replace(account=Account.UNUSED_FLAG, loss=len(toggled), flags=tuple(toggled))
        )

    def _chord(self, click: Click, square: int, solved: int) -> Click:
        flags = tuple(each for each in self._game.grid.around[square] if each in self._unused)
        for flag in flags:
            place = self._unused.pop(flag)
            left = tuple(each for each in self.clicks[place].flags if each != flag)
            account = Account.UNUSED_FLAG if left else Account.EVEN
            self.clicks[place] = self.clicks[place]._replace(
                account=account, loss=len(left), flags=left
            )
        loss = 1 + len(flags) - solved
        account = Account.POOR_CHORD if loss > 0 else Account.GOOD_CHORD if loss else Account.EVEN
        return click._replace(kind="chord", account=account, loss=loss, solved=solved, flags=flags)

    def _reveal(self, click: Click, solved: int) -> Click:
        account = Account.FATAL if self._game.exploded else Account.NEEDLESS_REVEAL
        return click._replace(
            account=Account.EVEN if solved else account, loss=1 - solved, solved=solved
        )
