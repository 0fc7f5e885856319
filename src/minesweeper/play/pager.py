"""The reader's place in an explanation: a hint, a verdict, a review's proof or a lesson."""

from collections.abc import Callable, Sequence

from minesweeper.coach.explaining.letters import with_steady_letters
from minesweeper.coach.explaining.pages import HintPage


class Pager:
    def __init__(self, pages: Sequence[HintPage]) -> None:
        self._written = with_steady_letters(pages)
        # Each with the place of the one that it is cut from.
        self._shown = list(enumerate(self._written))
        self._cut_for: object = None
        self.number = 1

    @property
    def count(self) -> int:
        return len(self._shown)

    @property
    def page(self) -> HintPage:
        return self._shown[self.number - 1][1]

    @property
    def has_more(self) -> bool:
        return self.number < self.count

    @property
    def is_past_the_first(self) -> bool:
        """Past the first page as it was written, into however many that is cut."""
        return self._shown[self.number - 1][0] > 0

    def turn(self, by: int) -> None:
        """It stops at either end."""
        self.number = min(max(self.number + by, 1), self.count)

    def cut(self, room: object, parts_of: Callable[[HintPage], list[HintPage]]) -> None:
        """Make more pages of those that do not fit. It is done again only for another `room`."""
        if room != self._cut_for:
            reading, self._cut_for = self._shown[self.number - 1][0], room
            pages = enumerate(self._written)
            self._shown = [(place, part) for place, page in pages for part in parts_of(page)]
            self.number = [place for place, _ in self._shown].index(reading) + 1
