"""The five ideas of guessing, against a perfect player who tries every layout."""

from collections import defaultdict
from functools import cache
from random import Random

import pytest

from minesweeper.course.guessing import (
    COIN_TOSS,
    COUNT_LAYOUTS,
    GUESSING_LESSONS,
    LEADS_ON,
    LOWEST_ODDS,
    TEACHES_NOTHING,
    guessing_puzzle,
)
from minesweeper.course.judge import hint_pages, judge
from minesweeper.course.teacher import guessing_example
from support.boards import fitting_layouts, touching
from support.puzzles import hidden_of


class Truth:
    def __init__(self, position):
        self.grid, self.hidden = position.grid, hidden_of(position)
        self.layouts = frozenset(map(frozenset, fitting_layouts(position)))
        self.most_won = cache(self._most_won)

    def outcomes(self, square, layouts=None):
        by_clue = defaultdict(set)
        for mines in layouts or self.layouts:
            if square not in mines:
                by_clue[len(mines & touching(self.grid, square))].add(mines)
        return [frozenset(group) for group in by_clue.values()]

    def survives(self, square):
        return sum(map(len, self.outcomes(square)))

    def leads_on(self, square):
        rest = self.hidden - {square}
        groups = self.outcomes(square)
        return sum(len(g) for g in groups if len(g) == 1 or rest.difference(*g))

    def wins(self, square, layouts=None):
        return sum(map(self.most_won, self.outcomes(square, layouts)))

    def _most_won(self, layouts):
        useful = [s for s in self.hidden if self.outcomes(s, layouts) != [layouts]]
        return 1 if len(layouts) == 1 else max(self.wins(square, layouts) for square in useful)


@pytest.fixture(
    params=[(idea, seed) for idea in GUESSING_LESSONS for seed in (None, *range(6))], ids=str
)
def puzzle(request):
    idea, seed = request.param
    return guessing_example(idea)[0] if seed is None else guessing_puzzle(idea, Random(seed))


def test_the_idea_picks_the_guess_that_wins_most_and_every_figure_is_true(puzzle):
    truth, best = Truth(puzzle.position), puzzle.answer
    count = len(truth.layouts)
    assert all(truth.survives(square) < count for square in truth.hidden)
    assert truth.wins(best) == truth.most_won(truth.layouts)
    for choice in puzzle.choices:
        for figure in ("survives", "leads_on", "wins"):
            expected = getattr(truth, figure)(choice.square) / count
            assert getattr(choice, figure) == pytest.approx(expected), figure
    rivals = [choice.square for choice in puzzle.choices if choice.square != best]
    assert len(rivals) == 2
    for rival in rivals:
        assert truth.wins(rival) < 0.9 * truth.wins(best)
        safer_by = truth.survives(best) - truth.survives(rival)
        assert {
            LOWEST_ODDS: safer_by > 0,
            LEADS_ON: safer_by == 0 and truth.leads_on(rival) < truth.leads_on(best),
            TEACHES_NOTHING: len(truth.outcomes(rival)) == 1 < len(truth.outcomes(best)),
            COIN_TOSS: 2 * truth.survives(best) == count,
            COUNT_LAYOUTS: safer_by <= 0 and count <= 6,
        }[puzzle.idea]


def test_a_verdict_gives_the_table_and_a_wrong_one_begins_with_the_square_chosen(puzzle):
    choices = [choice.square for choice in puzzle.choices]
    for square in choices:
        right, pages = judge(puzzle, [square])
        assert right == (square == puzzle.answer)
        assert pages[0].words[0] == square
        assert [row[0] for row in pages[0].table.rows] == choices
    assert hint_pages(puzzle, puzzle.flags)[-1].cursor == puzzle.answer
