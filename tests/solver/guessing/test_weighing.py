from collections import Counter
from random import Random

import pytest

from minesweeper import analyze
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.dealer.fitting import fitting_layout
from minesweeper.rules.position import position_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.guessing.weighing import GuessEvaluator
from support.boards import fitting_layouts, scattered, stuck_positions
from support.brute_force import BruteForce
from support.careful_reader import check_form
from support.needs import reference

SMALL = [scattered(3, 4, 3 + seed % 2, 1 + seed % 4, seed)[0] for seed in range(1, 70) if seed % 4]
SMALL += [scattered(2, 3, 2, 3, seed)[0] for seed in range(15)]


def test_every_figure_of_every_square_is_the_brute_forces():
    kinds = Counter()
    for position in SMALL:
        truth, result = (
            BruteForce(position),
            analyze(position.grid.split(position.marks), position.mines),
        )
        for square in truth.hidden:
            *figures, clues = truth.weigh(square)
            guess = result.weigh(*position.grid.square(square))
            assert guess[2:5] == pytest.approx(figures), (position, square)
            assert list(guess.clues) == clues, (position, square)
            kinds.update(
                safe=int(figures[0] == 1), mine=int(not clues), won=sum(c[3] for c in clues)
            )
        assert result.win_chance == max(truth.weigh(square)[2] for square in truth.hidden)
    assert min(kinds.values()) > 5


def test_every_reference_endgame():
    for case in reference("endgames.jsonl"):
        result = analyze([row.replace("x", "-") for row in case["rows"]], case["mines"])
        assert result.win_chance == max(won for *_, won in case["squares"]) / case["layouts"]
        for row, column, safe, won in case["squares"]:
            guess = result.weigh(row, column)
            assert guess.survives == pytest.approx(safe / case["layouts"])
            assert guess.wins == won / case["layouts"]


def guessing_positions():
    played = [p for n in range(6) for p in stuck_positions(Setup(9, 9, 18, seed=2, deal=n))]
    chosen = [
        position_of(["--2-", "----", "---2", "-2--"], 5),  # four squares win more than the safest
        position_of(["------", "-22---", "------", "-----1", "----1-", "------"], 9),
    ]
    return [position for position in [*SMALL, *played, *chosen] if not solve(position).safe]


def test_the_rivals_have_the_safest_square_and_no_equals_and_the_sentence_is_true():
    said = Counter()
    for position in guessing_positions():
        evaluator = GuessEvaluator(solution := solve(position))
        best, *rivals = guesses = evaluator.guesses
        every = [evaluator.weigh(square) for square in solution.odds.keys() - solution.mines]
        assert best.square == evaluator.advice.square
        assert max(each.survives for each in guesses) == max(each.survives for each in every)
        assert len({each.figures for each in guesses}) == len(guesses) <= 4
        if evaluator.endgame:
            assert len(guesses) >= min(len({each.figures for each in every}), 3)
        page = find_hint(position, solution, 0, (), evaluator).pages[-1]
        check_form(position, page, [best.square])
        safest = max(guesses, key=lambda each: each.survives)
        claims = {
            "is safer, but": safest.survives > best.survives,
            "wins more often.": any((best.wins or 0) > (each.wins or 0) for each in rivals),
            "wins as often": any(each.wins == best.wins for each in rivals),
            "No guess wins more": all((each.wins or 0) <= (best.wins or -1) for each in every),
            "leads on more often.": best.leads_on > safest.leads_on,
            "leads on more often, but": any(each.leads_on > best.leads_on for each in rivals),
            "is safer, or": all(each.figures[1] <= best.figures[1] for each in rivals),
            "likelier to lead on": all(each.leads_on < best.leads_on + 0.001 for each in rivals),
        }
        for claim, holds in claims.items():
            said[claim] += claim in page.text
            assert holds or claim not in page.text, page.text
        assert ("can teach" in page.text) == any(len(each.clues) == 1 for each in guesses)
        assert ("wins" in page.table.heads) == (evaluator.win_chance is not None)
    assert sum(map(bool, said.values())) >= 5


def test_nothing_is_made_up_short_of_the_endgame_or_past_the_solvers_limit():
    position = position_of(["1--------", *["-" * 9] * 8], 10)
    assert (
        GuessEvaluator(solve(position)).win_chance,
        GuessEvaluator(solve(position)).weigh(1).wins,
    ) == (
        None,
        None,
    )
    assert GuessEvaluator(Solution(Frontier.of(position), 0)).weigh(1)[2:] == (None, None, ())


def test_a_square_that_is_revealed_or_off_the_board_cannot_be_weighed():
    with pytest.raises(ValueError, match="row 0, column 0 is revealed"):
        analyze(["1-", "--"], 1).weigh(0, 0)
    with pytest.raises(IndexError):
        analyze(["1-", "--"], 1).weigh(2, 0)
    with pytest.raises(ValueError, match="whole numbers"):
        analyze(["1-", "--"], 1).weigh(1.0, 0)


@pytest.mark.parametrize(
    ("rows", "mines"), [(["-1-1---1-1--"], 4), (["---1", "-3-1", "--21", "----"], 5)]
)
def test_every_layout_that_fits_is_drawn_as_often_as_any_other(rows, mines):
    position, random = position_of(rows, mines), Random(1)
    census, layouts = solve(position).census, fitting_layouts(position)
    drawn = Counter(
        fitting_layout(position, census, random).mines for _ in range(200 * len(layouts))
    )
    assert drawn.keys() == set(map(frozenset, layouts))
    assert all(150 < count < 250 for count in drawn.values())
