"""What can go wrong with the history."""

from minesweeper.formats.text import printable


class HistoryError(Exception):
    """The history cannot do what was asked. The message names the cause, and is safe to print."""

    def __init__(self, cause: str) -> None:
        super().__init__(printable(cause))


class Damaged(Exception):
    """What is stored makes no sense. It never leaves storage: a rescue is the answer to it."""
