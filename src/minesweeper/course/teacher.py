"""The pages of a guessing puzzle: its question, its verdict, and its idea's reasons."""

from collections.abc import Iterable, Mapping

from minesweeper.coach.explaining.guesses import guess_table, with_table
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import (
    Clue,
    Either,
    Phrase,
    counted,
    lettered,
    listed,
    lit,
    page_of,
    say,
)
from minesweeper.coach.explaining.reasons import explain
from minesweeper.course.guessing import (
    COIN_TOSS,
    IDEAS,
    LEADS_ON,
    LOWEST_ODDS,
    MID_GAME,
    TEACHES_NOTHING,
    average_odds,
    most_crowded_clue,
    other_side,
    puzzle_from,
    rough_odds,
    stored_puzzles,
    tellers,
)
from minesweeper.course.puzzle import Example, Puzzle
from minesweeper.formats.drawing import chance_texts
from minesweeper.formats.places import name_squares
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.weighing import ClueChance, GuessEvaluator, Weight
from minesweeper.solver.proving.proofs import find_proof

_FEW_LAYOUTS = 6  # so many can be gone through


def guessing_example(idea: str) -> Example:
    puzzle = puzzle_from(idea, stored_puzzles()[idea][0])
    return puzzle, Teacher(puzzle).example()


class Teacher:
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
        if self._puzzle.idea == COIN_TOSS:
            return max(others, key=lambda choice: bool(self._could_settle(choice.square)))
        return max(others, key=lambda choice: (not choice.teaches_nothing, choice.survives))

    def question(self) -> HintPage:
        return self._page(say("@: @.", self._idea.task, listed(self._weights, "or")))

    def example(self) -> list[HintPage]:
        rule = [self._page(text, title="the rule") for text in self._idea.rule]
        method = self._page(self._idea.method, title="the method")
        reasons = self._reasons(self.rival, in_full=True)
        return [*rule, method, *reasons, self._table(self._idea.table, is_best=True)]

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
        if idea in (LOWEST_ODDS, MID_GAME):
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

    def _reasons(self, rival: Weight, in_full: bool = False) -> list[HintPage]:
        idea, best = self._puzzle.idea, self._best
        if idea in (LOWEST_ODDS, MID_GAME):
            averages = [self._average(rival), self._average(best)]
            if self._census.layouts > _FEW_LAYOUTS:
                return averages
            return [*averages, *(self._each_layout() if in_full else []), self._exact_odds()]
        if idea == LEADS_ON:
            return [self._outcomes(rival), self._outcomes(best), *self._best_outcome()]
        if idea == TEACHES_NOTHING:
            return [self._why_dead(rival), self._outcomes(best), *self._best_outcome()]
        if idea == COIN_TOSS:
            return [
                *self._why_no_toss(rival),
                self._why_a_toss(),
                self._outcomes(best),
                *self._best_outcome(),
            ]
        return [*self._each_layout(), self._tally(rival), self._tally(best)]

    # The reasons

    def _average(self, guess: Weight) -> HintPage:
        clue = most_crowded_clue(self._frontier, guess.square)
        if clue is None:
            return self._far_average(guess)
        need, squares = self._frontier.demands[clue]
        [average] = chance_texts([average_odds(self._frontier, clue)])
        demand = f"{counted(need, 'mine')} in {counted(len(squares), 'hidden square')}"
        template = "Beside @, @ still needs @: odds of @ on average.@"
        rest = " No other clue gives it worse odds." if guess is self._best else ""
        sentence = say(template, guess.square, Clue(clue), demand, average, rest)
        shaded = self._marked(squares, Pointer("shared", "?"))
        return self._page(sentence, shaded | lit([clue]))

    def _far_average(self, guess: Weight) -> HintPage:
        frontier = self._frontier
        [average] = chance_texts([rough_odds(frontier, guess.square)])
        left = plural(frontier.mines_left, "mine"), plural(len(frontier.unknown), "hidden square")
        template = "@ touches no clue. With @ left in @, its odds are about @."
        return self._page(say(template, guess.square, *left, average))

    def _exact_odds(self) -> HintPage:
        best, layouts = self._best, self._census.layouts
        mined, [odds] = self._layouts(1 - best.survives), chance_texts([1 - best.survives])
        template = "In all, @ layouts fit, and @ is a mine in @ of them. So its exact odds are @."
        return self._page(say(template, str(layouts), best.square, str(mined), odds))

    def _could_settle(self, square: int) -> set[int]:
        """The hidden squares whose numbers could, if it is one side of a 50/50."""
        other = other_side(self._frontier, square)
        return (
            set()
            if other is None
            else tellers(self._frontier, square, other) & self._frontier.unknown
        )

    def _why_no_toss(self, guess: Weight) -> list[HintPage]:
        square, other = guess.square, other_side(self._frontier, guess.square)
        if other is None or not (settling := self._could_settle(square)):
            return []
        teller = min(settling, key=lambda each: (each not in self._weights, each))
        template = (
            "@ and @ share one mine. But @ touches only one of them, so its number may yet "
            "settle them."
        )
        return [
            self._page(say(template, square, other, teller), self._also_lettered(other, teller))
        ]

    def _also_lettered(self, *squares: int) -> dict[int, Pointer]:
        others = [square for square in squares if square not in self._letters]
        return {square: Pointer("spoken of", letter) for square, letter in zip(others, "DE")}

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
        return self._page(say(template, square, other), self._also_lettered(other))

    def _each_layout(self) -> list[HintPage]:
        grid, pages = self._position.grid, []
        for number, layout in enumerate(self._census.list_layouts(), 1):
            mines = self._frontier.mines.union(layout)
            hidden = mines - self._frontier.mines
            fates = [
                say("@ is a mine", square)
                if square in mines
                else say("@ is safe", square)
                if self._puzzle.idea == LOWEST_ODDS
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
            rest = "After it you never have to guess again, so it wins all"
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
