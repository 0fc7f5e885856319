"""The verdict on an answer, its reasons, and the hint. It goes by proof, never by luck."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minesweeper.coach.explaining.guesses import guess_table, with_table
from minesweeper.coach.explaining.hints import find_hint, proof_hint
from minesweeper.coach.explaining.letters import ANY_LETTER
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import (
    Clue,
    Either,
    Phrase,
    counted,
    known_mines,
    lettered,
    listed,
    lit,
    page_of,
    say,
)
from minesweeper.coach.explaining.reasons import explain, route_of
from minesweeper.coach.grading.grades import grade_squares
from minesweeper.coach.grading.verdicts import counterexample_page
from minesweeper.course.guessing import (
    COIN_TOSS,
    COUNT_LAYOUTS,
    IDEAS,
    LEADS_ON,
    LOWEST_ODDS,
    TEACHES_NOTHING,
    average_odds,
    most_crowded_clue,
    other_side,
    puzzle_for,
)
from minesweeper.course.puzzle import Puzzle
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import Board
from minesweeper.formats.drawing import chance_texts, percent
from minesweeper.formats.places import name_squares
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.weighing import ClueChance, GuessEvaluator, Weight
from minesweeper.solver.proving.proofs import Proof, find_proof

# Generated puzzles, picked for having little to take in.
_GUESSING_BOARDS = {
    LOWEST_ODDS: ["02xx", "03x-", "13x-", "-x2-"],
    LEADS_ON: ["01-x", "12xx", "1x4-", "12x-"],
    TEACHES_NOTHING: ["1100", "x321", "3xx2", "x--x"],
    COIN_TOSS: ["xx-x-", "3xx--", "14xx-", "02x31", "01110"],
    COUNT_LAYOUTS: ["01x21", "0124x", "123xx", "2xx4-", "2x--x"],
}


class Judgement(NamedTuple):
    right: bool
    pages: list[HintPage]  # the first says which it was, and why; the rest show it


def is_beside_the_point(puzzle: Puzzle, squares: list[int], mine: bool = False) -> bool:
    """Whether a move is proven, but not what the puzzle asks for. `mine` is for a flag."""
    if not (puzzle.solution.mines if mine else puzzle.solution.safe).issuperset(squares):
        return False
    return mine != puzzle.asks_for_a_mine or (bool(puzzle.area) and puzzle.area.isdisjoint(squares))


def judge(puzzle: Puzzle, squares: list[int], mine: bool = False) -> Judgement:
    """Judge a reveal of these hidden squares, or with `mine` a flag on them."""
    if puzzle.idea:
        right, pages = squares == [puzzle.answer], Teacher(puzzle).verdict(squares[0])
    elif puzzle.proof is None:
        right, pages = _judge_guess(puzzle, squares)
    elif (puzzle.solution.mines if mine else puzzle.solution.safe).issuperset(squares):
        asked_for = puzzle.area.intersection(squares) or squares
        proof = _proof_of(puzzle, set(asked_for), mine)
        right, pages = True, _proven(puzzle, proof, "@ was provably @, by @.")
    else:
        why_not = _why_no_mine if mine else _why_not_safe
        answer = _proven(puzzle, puzzle.proof, "The answer: @ is @, by @.")
        right, pages = False, [*why_not(puzzle, squares), *answer]
    first = _with_what_was_played(puzzle, pages[0])
    # Only in the text: the full screen has a badge for it.
    first = first._replace(text=f"{'Right!' if right else 'Wrong.'} {first.text}")
    return Judgement(right, [first, *pages[1:]])


def hint_pages(puzzle: Puzzle, flags: frozenset[int]) -> list[HintPage]:
    """Of the puzzle's own answer. The question has already said whether a square is safe."""
    if puzzle.idea:
        return Teacher(puzzle).hint()
    if puzzle.proof:
        where, *why = proof_hint(puzzle.position, puzzle.proof, flags)
        return [where, *_marked_mines(puzzle, puzzle.proof, flags), *why]
    return find_hint(puzzle.position, puzzle.solution, puzzle.answer, flags).pages[1:]


def _proof_of(puzzle: Puzzle, squares: set[int], mine: bool) -> Proof:
    return find_proof(puzzle.position, squares, mine, min(squares), set(puzzle.flags))


def _proven(puzzle: Puzzle, proof: Proof, template: str) -> list[HintPage]:
    mine = proof.steps[-1].mine
    sentence = say(template, proof.square, "a mine" if mine else "safe", route_of(proof))
    pointers = lettered(("mine" if mine else "safe", [proof.square]))
    verdict = page_of(puzzle.position, [sentence], pointers)
    reasons = explain(puzzle.position, proof, puzzle.flags)
    return [verdict, *_marked_mines(puzzle, proof, puzzle.flags), *reasons]


def _marked_mines(puzzle: Puzzle, proof: Proof, flags: frozenset[int]) -> list[HintPage]:
    """Where the reasons' unflagged mines come from. Those for one clue say it themselves."""
    first = proof.argued_steps[0]
    mines = sorted(first.leans_on - flags)
    if not mines or first.pattern == "one-clue":
        return []
    which = Either(say("Each @", mines[0]), f"At {name_squares(puzzle.layout.grid, mines)}, there")
    sentence = say("@ is a mine, since a clue beside it has no square to spare.", which)
    return [page_of(puzzle.position, [sentence], known_mines(mines, flags), "the mines first")]


def _why_not_safe(puzzle: Puzzle, squares: list[int]) -> list[HintPage]:
    position, square = puzzle.position, max(squares, key=puzzle.solution.odds.__getitem__)
    if square in puzzle.solution.mines:
        return grade_squares(puzzle.game(), puzzle.solution, [square]).pages
    if layout := counterexample_page(position, square):
        supposed = {s: each for s, each in layout.pointers.items() if s not in puzzle.flags}
        return [layout._replace(pointers=supposed)]
    sentence = say("No proof was found that @ is safe.", square)
    return [page_of(position, [sentence], lettered(("spoken of", [square])))]


def _why_no_mine(puzzle: Puzzle, squares: list[int]) -> list[HintPage]:
    solution = puzzle.solution
    square = min(squares, key=solution.odds.__getitem__)
    if square in solution.safe:
        return _proven(puzzle, _proof_of(puzzle, {square}, False), "@ is no mine: it is @, by @.")
    odds = percent(solution.odds[square], not solution.exact)
    sentence = say("@ could be safe: its odds of a mine are only @.", square, odds)
    return [page_of(puzzle.position, [sentence], lettered(("spoken of", [square])))]


def _judge_guess(puzzle: Puzzle, squares: list[int]) -> Judgement:
    grade = grade_squares(puzzle.game(), puzzle.solution, squares)
    if grade.is_mistake:
        # The verdict on a poor guess names the advised one; that on a blunder does not.
        advice = [] if grade.poor else hint_pages(puzzle, puzzle.flags)
        return Judgement(False, [*grade.pages, *advice])
    square = max(squares, key=puzzle.solution.odds.__getitem__)
    risk = percent(grade.odds, not puzzle.solution.exact)
    sentence = say("@ is a sound guess, at @ odds of a mine.", square, risk)
    verdict = page_of(puzzle.position, [sentence], lettered(("spoken of", [square])))
    return Judgement(True, [verdict, *grade.table_pages()])


def _with_what_was_played(puzzle: Puzzle, page: HintPage) -> HintPage:
    square, solution = puzzle.played, puzzle.solution
    if square is None:
        return page
    risk = f"a guess at {percent(solution.odds[square], not solution.exact)}"
    what = "a proven mine" if square in solution.mines else risk
    played = page_of(puzzle.position, [say("In the game you revealed @, @.", square, what)], {})
    pointer = page.pointers.get(
        square, Pointer("mine" if square in solution.mines else "spoken of")
    )
    if not pointer.label.isupper():
        pointer = pointer._replace(label=ANY_LETTER)
    return page.followed_by(played)._replace(pointers={**page.pointers, square: pointer})


def guessing_example(idea: str) -> tuple[Puzzle, list[HintPage]]:
    puzzle = puzzle_for(idea, Board(idea, _GUESSING_BOARDS[idea]).layout(), stream(0))
    assert puzzle is not None, "the board was chosen to show the idea"
    return puzzle, Teacher(puzzle).example()


class Teacher:
    """The pages of a guessing puzzle: its question, its verdict, and its idea's reasons."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._position, self._idea = puzzle, puzzle.position, IDEAS[puzzle.idea]
        self._weights = {choice.square: choice for choice in puzzle.choices}
        self._best = self._weights[puzzle.answer]
        self._letters = lettered(("spoken of", self._weights))
        census = GuessEvaluator(puzzle.solution).census
        assert census is not None, "the position was counted when it was chosen"
        self._census, self._frontier = census, census.frontier

    @property
    def rival(self) -> Weight:
        """The more tempting of the two."""
        others = [choice for choice in self._puzzle.choices if choice is not self._best]
        return max(others, key=lambda choice: (not choice.teaches_nothing, choice.survives))

    def question(self) -> HintPage:
        return self._page(say("@: @.", self._idea.task, listed(self._weights, "or")))

    def example(self) -> list[HintPage]:
        rule = [self._page(text, title="the rule") for text in self._idea.rule]
        return [*rule, *self._reasons(self.rival), self._table(self._idea.table, is_best=True)]

    def hint(self) -> list[HintPage]:
        method = self._page(self._idea.method)
        return [method, *self._reasons(self.rival), self._table("", is_best=True)]

    def verdict(self, square: int) -> list[HintPage]:
        chosen = self._weights[square]
        rival = self.rival if chosen is self._best else chosen
        first = self._table("", is_best=True) if chosen is self._best else self._why_not(chosen)
        return [first, *self._reasons(rival)]

    def _why_not(self, rival: Weight) -> HintPage:
        idea, best = self._puzzle.idea, self._best
        if idea == LOWEST_ODDS:
            why = say("@ is a mine far more often than @.", rival.square, best.square)
        elif idea == LEADS_ON:
            why = say("@ leads on less often than @.", rival.square, best.square)
        elif idea == TEACHES_NOTHING:
            why = say("@ can only show @. Best is @.", rival.square, _numbers(rival), best.square)
        elif idea == COIN_TOSS:
            why = say("@ can wait. The coin toss is @.", rival.square, best.square)
        else:
            won = str(self._layouts(rival.wins)), str(self._census.layouts)
            most = str(self._layouts(best.wins))
            why = say(
                "@ wins @ of the @ layouts, and @ wins @.", rival.square, *won, best.square, most
            )
        return self._table(why)

    def _reasons(self, rival: Weight) -> list[HintPage]:
        idea, best = self._puzzle.idea, self._best
        if idea == LOWEST_ODDS:
            return [self._average(rival), self._average(best)]
        if idea == LEADS_ON:
            return [self._outcomes(rival), self._outcomes(best), *self._best_outcome()]
        if idea == TEACHES_NOTHING:
            return [self._why_dead(rival), self._outcomes(best), *self._best_outcome()]
        if idea == COIN_TOSS:
            return [self._why_a_toss(), self._outcomes(best), *self._best_outcome()]
        return [*self._each_layout(), self._tally(rival), self._tally(best)]

    # The reasons

    def _average(self, guess: Weight) -> HintPage:
        clue = most_crowded_clue(self._frontier, guess.square)
        assert clue is not None, "every choice is beside a clue"
        need, squares = self._frontier.demands[clue]
        [average] = chance_texts([average_odds(self._frontier, clue)])
        demand = f"{counted(need, 'mine')} in {counted(len(squares), 'hidden square')}"
        template = "Beside @, @ still needs @: odds of @ on average.@"
        rest = " No other clue gives it worse odds." if guess is self._best else ""
        sentence = say(template, guess.square, Clue(clue), demand, average, rest)
        shaded = self._marked(squares, Pointer("shared", "?"))
        return self._page(sentence, shaded | lit([clue]))

    def _outcomes(self, guess: Weight) -> HintPage:
        by_sequel: dict[str, list[ClueChance]] = {}
        for outcome in guess.clues:
            stuck = "you have won" if outcome.ends_game else "you must guess again"
            sequel = "you have a safe square" if outcome.safe_after else stuck
            by_sequel.setdefault(sequel, []).append(outcome)
        told: list[Phrase] = []
        for sequel, outcomes in by_sequel.items():
            numbers = _numbers(guess._replace(clues=tuple(outcomes)))
            told += ["; or " if told else "", numbers, f", and {sequel}"]
        return self._page(
            say("If @ is safe, @it shows @.", guess.square, self._flags_by(guess), told)
        )

    def _flags_by(self, guess: Weight) -> Phrase:
        """They count in its number, and a listener has not been told where they are."""
        flags = len(self._puzzle.flags.intersection(self._position.grid.around[guess.square]))
        return Either("", f"counting {counted(flags, 'flag')} beside it, " if flags else "")

    def _best_outcome(self) -> list[HintPage]:
        """Of the numbers that lead on, the one that is quickest to explain."""
        leading = [outcome.clue for outcome in self._best.clues if outcome.safe_after]
        return min(map(self._if_it_shows, leading), key=len, default=[])

    def _if_it_shows(self, clue: int) -> list[HintPage]:
        square = self._best.square
        marks = self._position.marks
        after = self._position._replace(marks=f"{marks[:square]}{clue}{marks[square + 1 :]}")
        safe = solve(after).safe
        where = Either("", f", at {name_squares(after.grid, safe)}")
        template = "For example, if @ shows a @, that proves @ safe@."
        sentence = say(template, square, str(clue), counted(len(safe), "square"), where)
        claim = self._page(sentence, self._marked(safe, Pointer("safe", "o")))
        flags = self._puzzle.flags
        why = explain(after, find_proof(after, safe, False, square, set(flags)), flags)
        return [claim, *[_showing(page, square, clue) for page in why]]

    def _why_dead(self, guess: Weight) -> HintPage:
        frontier, square, number = self._frontier, guess.square, _numbers(guess)
        unknown, flags = frontier.unknown_around(square), self._flags_by(guess)
        if not unknown:
            return self._page(
                say("@ touches no hidden square, so @it can only show @.", square, flags, number)
            )
        clue = next(c for c, (_, its) in frontier.demands.items() if its == unknown | {square})
        template = (
            "If @ is safe, @ needs @ in the very hidden squares that @ touches. "
            "So @@ can only show @."
        )
        mines = counted(frontier.demands[clue][0], "more mine")
        shaded = self._marked(unknown | {square}, Pointer("shared", "?"))
        sentence = say(template, square, Clue(clue), mines, square, flags, square, number)
        return self._page(sentence, shaded | lit([clue]))

    def _why_a_toss(self) -> HintPage:
        square = self._best.square
        other = other_side(self._frontier, square)
        assert other is not None
        template = (
            "@ and @ share one mine. Every other square touches both, or neither, or is a mine. "
            "So no clue can ever tell them apart."
        )
        return self._page(say(template, square, other), {other: Pointer("spoken of", "D")})

    def _each_layout(self) -> list[HintPage]:
        grid, pages = self._position.grid, []
        for number, layout in enumerate(self._census.list_layouts(), 1):
            mines = self._frontier.mines.union(layout)
            hidden = mines - self._frontier.mines
            fates = [
                say("@ is a mine", square)
                if square in mines
                else say("@ shows a @", square, str(len(mines.intersection(grid.around[square]))))
                for square in self._weights
            ]
            more = counted(len(hidden), "more mine")
            where = Either("", f" has the flags, and {more} at {name_squares(grid, hidden)}")
            marked = self._marked(hidden, Pointer("supposed mine", "*"))
            sentence = say(
                "Layout @ of @@. Here @.",
                str(number),
                str(self._census.layouts),
                where,
                listed(fates),
            )
            pages.append(self._page(sentence, marked))
        return pages

    def _tally(self, guess: Weight) -> HintPage:
        safe_in, won = self._layouts(guess.survives), self._layouts(guess.wins)
        if won == safe_in:
            rest = "Proof alone can finish each of them, so it wins all"
        else:
            rest = "But it can leave you to guess again, so it wins only"
        sentence = say(
            "@ is safe in @. @ @.", guess.square, plural(safe_in, "layout"), rest, str(won)
        )
        return self._page(sentence)

    def _marked(self, squares: Iterable[int], pointer: Pointer) -> dict[int, Pointer]:
        """A choice takes the colour, and keeps its letter."""
        return {
            square: pointer._replace(label=self._letters.get(square, pointer).label)
            for square in squares
        }

    def _layouts(self, share: float | None) -> int:
        return round((share or 0) * self._census.layouts)

    def _table(self, sentence: Phrase, is_best: bool = False) -> HintPage:
        answer = self._best.square
        best = [" " if sentence else "", say("@ is the best guess.", answer)] if is_best else ""
        page = self._page([sentence, best])
        table = guess_table(self._puzzle.choices, self._idea.columns)
        return with_table(self._position.grid, page._replace(cursor=answer), table)

    def _page(
        self, sentence: Phrase, pointers: Mapping[int, Pointer] = {}, title: str = ""
    ) -> HintPage:
        """Any clue may matter to a guess, so none fades."""
        page = page_of(self._position, [sentence], {**self._letters, **pointers}, title)
        return page._replace(area=frozenset(range(self._position.grid.size)))


def _showing(page: HintPage, square: int, clue: int) -> HintPage:
    """The square is hidden on the board, so the page lends it the number that it supposes."""
    pointer = page.pointers.get(square, Pointer("shared"))._replace(label=str(clue))
    pointers = {**page.pointers, square: pointer}
    return page._replace(pointers=pointers, title=f"if it shows a {clue}", cursor=None)


def _numbers(guess: Weight) -> Phrase:
    return listed([f"a {outcome.clue}" for outcome in guess.clues], "or")
