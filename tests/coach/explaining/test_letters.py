from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.letters import LETTERS
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.grading.grades import grade_squares
from minesweeper.play.replies import Pager
from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.solver.counting.solution import solve
from support.boards import letters_in, scattered


def read_through(pages):
    pager = Pager(pages)
    return [pager.turn(1 if number else 0) or pager.page for number in range(pager.count)]


def test_a_letter_keeps_its_square_in_every_hint_and_verdict():
    changed = 0
    for seed in range(60):
        position, layout = scattered(4, 6, 7, 7, seed)
        clues = [index for index, mark in enumerate(position.marks) if mark != "-"]
        game, solution = (
            Game.of(Layout(position.grid, layout.mines, revealed=clues)),
            solve(position),
        )
        explanations = [grade_squares(game, solution, [each]).pages for each in solution.odds]
        for pages in filter(None, [find_hint(position, solution, 0, ()).pages, *explanations]):
            pairs = letters_in(read_through(pages))
            assert len(pairs) == len(dict(pairs)) == len({letter for _, letter in pairs})
            changed += pairs != letters_in(pages)
    assert changed > 20


def test_a_square_that_stays_keeps_its_letter_when_the_alphabet_runs_out():
    named = Pointer("spoken of", "A")
    pages = [HintPage("", pointers={square: named, 0: named}) for square in range(1, 60)]
    shown = read_through(pages)
    assert len({page.pointers[0].label for page in shown}) == 1
    assert all(len(letters_in([page])) == 2 for page in shown)
    assert all(len({letter for _, letter in letters_in([page])}) == 2 for page in shown)
    assert {letter for _, letter in letters_in(shown)} == set(LETTERS)
