"""Reading a board as people really save it. What is ambiguous is an error, never a guess."""

import re

from minesweeper.formats.board import Board, Reading, board_error, board_of_position
from minesweeper.formats.exchange import jsminesweeper
from minesweeper.formats.exchange.mbf import is_mbf
from minesweeper.formats.exchange.one_line import looks_shared, parse_shared
from minesweeper.formats.exchange.tatham import looks_like_id
from minesweeper.formats.text import decode, split_lines
from minesweeper.formats.text_board.grid import GridReader, Rows
from minesweeper.formats.text_board.lines import (
    BLANKS,
    SEVERAL_BOARDS,
    Line,
    Unreadable,
    is_title,
    split_cells,
)
from minesweeper.formats.text_board.lists import list_cells, starts_list
from minesweeper.formats.text_board.marks import MINES, clues_fit
from minesweeper.formats.text_board.size_line import Size, is_closing, next_board, size_of
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.words import plural

MAX_BYTES = 1_000_000
TOO_LARGE = "larger than 1 MB, which is too large for a board"

_MOST_LINES = MAX_SIDE + 10  # enough to show that a board is too tall, or that another follows
_MOST_TITLES = 10_000
_FENCE = re.compile(r"^```[a-z]*(?=\r?$)", re.MULTILINE)  # around a board copied from a chat


def parse_board(data: bytes, name: str, reading: Reading = Reading.BOARD) -> Board:
    """A board or a position in any of its forms as text. Raises BoardError."""
    if len(data) > MAX_BYTES:
        raise board_error(name, TOO_LARGE)
    try:
        # Old DOS tools end a file with Ctrl-Z.
        return _Parser(decode(data).removesuffix("\x1a"), name, reading).parse()
    except Unreadable as error:
        raise board_error(name, error.cause, error.line, error.column) from None


class _Parser:
    def __init__(self, text: str, name: str, reading: Reading) -> None:
        self.text = text
        self.name = name
        self.reading = reading
        self.reader = GridReader(reading)
        self.all_lines = split_lines(_FENCE.sub("", text))
        self.titles: list[Line] = []
        self.lines: list[Line] = []  # those after the titles, without the blank ones

    def parse(self) -> Board:
        self._sort_lines()
        if board := self._shared():
            return board
        if not self.lines:
            cause = (
                "no board of x, - and digits here: a line with a word in it is taken for a title"
            )
            raise Unreadable(cause if self.text.strip() else "the file is empty", 1)
        first = self.lines[0]
        if starts_list(first.text):
            return self._board(self.reader.read_table(list_cells(self.all_lines, first.number)))
        if len(self.lines) > 1 and (size := size_of(first)):
            return self._sized(size)
        return self._board(self._whole())

    def _sort_lines(self) -> None:
        if "\0" in self.text:
            above = split_lines(self.text.partition("\0")[0])
            raise Unreadable("this is a binary file, not text", len(above), len(above[-1]) + 1)
        for number, text in enumerate(self.all_lines, 1):
            if text.strip(BLANKS + ',;"'):
                is_above = not self.lines and is_title(text) and not starts_list(text)
                (self.titles if is_above else self.lines).append(Line(number, text))
                if len(self.titles) > _MOST_TITLES:
                    raise Unreadable(f"no board here after {_MOST_TITLES:,} lines of words", number)
                if len(self.lines) == _MOST_LINES:
                    return

    def _shared(self) -> Board | None:
        """A game ID, a link or hex. A link has words in it, and is a title if a board follows."""
        if self.lines and looks_like_id(self.lines[0].text.strip()) and len(self.lines) > 1:
            second = self.lines[1]
            several = looks_like_id(second.text.strip())
            cause = SEVERAL_BOARDS if several else "nothing may follow a game ID"
            raise Unreadable(cause, second.number)
        if len(self.lines) > 1:
            return self._wrapped_hex()
        found = [line for line in self.lines or self.titles if looks_shared(line.text.strip())]
        if len(found) > 1:
            raise Unreadable(SEVERAL_BOARDS, found[1].number)
        return parse_shared(found[0].text.strip(), self.name, found[0].number) if found else None

    def _wrapped_hex(self) -> Board | None:
        """Lines of two digits each are rows, and pairs of numbers may be a size and places."""
        text = " ".join(self.all_lines[self.lines[0].number - 1 :])
        if len(self.lines[0].text.split()) > 1 and looks_shared(text):
            pairs = text.split()
            if is_mbf(bytes.fromhex("".join(pairs))) or len(self.lines[0].text.split()) > 3:
                return parse_shared(text, self.name)
        return None

    def _whole(self) -> Rows:
        above = self.titles[-1].number if self.titles else 0
        return self.reader.read(self.lines, self.all_lines[above:])

    def _sized(self, size: Size) -> Board:
        """The first line could be a size, or a row of clues."""
        first = self.lines[0]
        whole: Rows | Unreadable
        body: Rows | Unreadable
        try:
            whole = self._whole()
        except Unreadable as error:
            whole = error
        try:
            body = self._body()
        except Unreadable as error:
            body = error
        fits = isinstance(body, Rows) and size.fits(body.rows)
        # A size line is seldom written as the rows under it are.
        is_alike = len({len(split_cells(line)) > 1 for line in self.lines[:2]}) == 1
        if isinstance(whole, Rows) and (is_alike or not fits) and self._may_be_clues(whole.rows):
            return self._board(whole)
        if self._is_mine_file():
            return self._mine_file()
        if isinstance(body, Rows) and fits:
            return self._board(body.noting(f"line {first.number} is its size"))
        has_marks = isinstance(whole, Rows) and not "".join(whole.rows).isdigit()
        if isinstance(whole, Rows) and (not size.plain or (is_alike and has_marks)):
            return self._board(whole)  # its clues are wrong, which is for a game to say
        if other := next_board(size, self.lines[1:]):
            raise Unreadable(SEVERAL_BOARDS, other.number)
        if isinstance(whole, Unreadable) and not size.plain:
            raise whole
        raise _not_that_size(size, first, body)

    def _body(self) -> Rows:
        """The board under a size line."""
        first, *lines = self.lines
        end = None
        if len(lines) > 1 and is_closing(lines[-1]):
            size = size_of(first)
            # It is the last row instead, if the board is two wide and needs one more.
            if not (size and sorted(size.sides) == sorted((len(lines), 2))):
                end = lines.pop().number - 1
        return self.reader.read(lines, self.all_lines[first.number : end])

    def _may_be_clues(self, rows: list[str]) -> bool:
        shows_mines = self.reading is Reading.BOARD and any("x" in row for row in rows)
        fit = clues_fit(rows, MINES if shows_mines else None, count=1)
        return fit or self.reading is Reading.LITERAL

    def _is_mine_file(self) -> bool:
        """With mines under it, the same first line is only the size of a layout."""
        size = jsminesweeper.SIZE_LINE.fullmatch(self.lines[0].text.strip())
        if size is None:
            return False
        rows = self.lines[1 : int(size[2]) + 1]
        return not any(mine in line.text for line in rows for mine in MINES)

    def _mine_file(self) -> Board:
        try:
            position = jsminesweeper.parse_mine_file([line.text.strip() for line in self.lines])
        except ValueError as error:
            raise Unreadable(f".mine position: {error}") from None
        return board_of_position(self.name, position)

    def _board(self, found: Rows) -> Board:
        return Board(self.name, found.rows, note="; ".join(found.notes))


def _not_that_size(size: Size, line: Line, body: Rows | Unreadable) -> Unreadable:
    said = f"line {line.number} gives a size of {size}"
    if isinstance(body, Unreadable):
        cause = f"{said}, but no such grid follows: {body.cause}"
        return Unreadable(cause, body.line, body.column)
    found = f"{plural(len(body.rows), 'row')} of {len(body.rows[0])}"
    return Unreadable(f"{said}, but the grid under it has {found}", line.number)
