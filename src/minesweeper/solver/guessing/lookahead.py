"""Choosing a guess by what it would lead to, up to two guesses later.

The first look scores every candidate by the worth of the positions that its clues would leave.
The second look plays on along the likely lines of the few that come out close.
"""

from contextlib import suppress

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.counting.census import Census
from minesweeper.solver.guessing.candidates import find_candidates
from minesweeper.solver.guessing.coin_toss import chance_of_winning_a_toss
from minesweeper.solver.guessing.forecast import Forecast
from minesweeper.solver.guessing.worth import Judge, NextGuess

_WORTH_OF_TOSS = 0.8  # of surviving a risk that would have had to be taken anyway
_MOST_FINALISTS = 4
_CLOSE_CALL = 0.975  # a finalist has at least this share of the best first score
_SECOND_LOOK_WEIGHT = 0.75  # in a finalist's score; the rest is its first score
_LIKELY = 0.1  # the second look follows a line for as long as it has this chance
_LIKELIEST_STEP = 0.9  # no step counts as likelier than this, so that every line ends
_MOST_PROVEN_TO_FOLLOW = 2  # with more, the position is good whatever they show
_MOST_EXTRA_RISK = 0.06  # of a next guess that is tried, over the least risky
_TIE = 1e-9  # scores this close differ only by rounding

# The chance that a line starts with, which decides whether it is followed.
_FOLLOW_NO_LINES = 0.0
_FOLLOW_LIKELY_LINES = 1.0


def look_ahead(census: Census, odds: dict[int, float], budget: Budget) -> int | None:
    """The most promising guess, or the best so far when the budget runs out.

    None if no candidate can teach anything.
    """
    search = _Search(census, odds, budget)
    with suppress(OverBudget):
        scores = search.first_look(find_candidates(census, odds))
        finalists = _finalists(scores)
        if len(finalists) > 1:
            search.second_look(finalists, scores)
    return search.best


def _finalists(scores: dict[int, float]) -> list[int]:
    """The best first; among equals, the safest."""
    bar = _CLOSE_CALL * max(scores.values(), default=0.0)
    close = [square for square, score in scores.items() if score > bar]
    close.sort(key=lambda square: round(scores[square] / _TIE), reverse=True)
    return close[:_MOST_FINALISTS]


class _Search:
    def __init__(self, start: Census, odds: dict[int, float], budget: Budget) -> None:
        self.best: int | None = None
        self._start = start
        self._odds = odds
        self._forecast = Forecast(budget)
        self._judge = Judge(start)
        self._adjustments: dict[int, float] = {}

    def first_look(self, candidates: list[int]) -> dict[int, float]:
        """The scores of the candidates, but for those that plainly cannot be finalists."""
        scores = {}
        best_score = 0.0
        for square in candidates:
            score = self._score(square, _FOLLOW_NO_LINES, to_beat=_CLOSE_CALL * best_score)
            if score is None:
                continue
            scores[square] = score
            if score > best_score + _TIE:
                self.best, best_score = square, score
        return scores

    def second_look(self, finalists: list[int], first_scores: dict[int, float]) -> None:
        best_score = 0.0
        for square in finalists:
            kept = (1 - _SECOND_LOOK_WEIGHT) * first_scores[square]
            needed = (best_score - kept) / _SECOND_LOOK_WEIGHT
            second_score = self._score(square, _FOLLOW_LIKELY_LINES, to_beat=needed)
            if second_score is None:
                continue
            score = kept + _SECOND_LOOK_WEIGHT * second_score
            if score > best_score + _TIE:
                self.best, best_score = square, score

    def _score(self, square: int, line_chance: float, to_beat: float) -> float | None:
        """Of a candidate; None if it is dead, or is seen not to reach `to_beat`."""
        safety = 1 - self._odds[square]
        adjustment = safety * self._adjustment(square)
        worth = self._worth_of_guess(self._start, square, safety, line_chance, to_beat - adjustment)
        return None if worth is None else worth + adjustment

    def _adjustment(self, square: int) -> float:
        """What surviving a candidate gains or loses that the positions after it do not show."""
        if square not in self._adjustments:
            toss = chance_of_winning_a_toss(self._forecast, self._start, square)
            self._adjustments[square] = _WORTH_OF_TOSS * toss - self._judge.cost_of_guessing(square)
        return self._adjustments[square]

    def _worth_of_guess(
        self, census: Census, square: int, safety: float, line_chance: float, to_beat: float
    ) -> float | None:
        """The worth after each clue, by its chance; None if dead or short of `to_beat`."""
        if safety <= to_beat:
            return None
        worth, untried = 0.0, safety
        for _, chance, after in self._forecast.sequels(census, square):
            is_only_clue = chance > safety - _TIE
            if is_only_clue:
                return None
            worth += chance * self._worth(after, line_chance * chance)
            untried -= chance
            if untried < _TIE:
                break
            # Give up if it would fall short even with a worth of 1 after each clue left.
            if worth + untried <= to_beat:
                return None
        return worth

    def _worth(self, census: Census, line_chance: float) -> float:
        """Play on from a position if the line to it is likely; otherwise judge it as it stands."""
        outlook = self._judge.outlook(census)
        if line_chance < _LIKELY or len(outlook.proven) > _MOST_PROVEN_TO_FOLLOW:
            return outlook.worth
        if outlook.proven:
            return self._worth_of_proven(census, outlook.proven, line_chance)
        worth = self._worth_of_next_guess(census, outlook.next_guesses)
        return outlook.worth if worth is None else worth

    def _worth_of_proven(self, census: Census, proven: list[int], line_chance: float) -> float:
        """Reveal the one with the fewest unknown neighbours, whose clue is likeliest to help."""
        unknown_around = census.frontier.unknown_around
        square = min(sorted(proven), key=lambda square: len(unknown_around(square)))
        return sum(
            chance * self._worth(after, line_chance * min(chance, _LIKELIEST_STEP))
            for _, chance, after in self._forecast.sequels(census, square)
        )

    def _worth_of_next_guess(self, census: Census, guesses: list[NextGuess]) -> float | None:
        """Of the best of them, which ends the line; None if none can teach anything."""
        best = None
        for _, square, odds in _worth_trying(census, guesses):
            to_beat = best or 0.0
            worth = self._worth_of_guess(census, square, 1 - odds, _FOLLOW_NO_LINES, to_beat)
            if worth is not None and worth > to_beat:
                best = worth
        return best


def _worth_trying(census: Census, guesses: list[NextGuess]) -> list[NextGuess]:
    """Those close to the least risky. Interior squares are much alike, so one of them will do."""
    close = [guess for guess in guesses if guess.risk <= guesses[0].risk + _MOST_EXTRA_RISK]
    interior = [guess for guess in close if census.frontier.is_interior(guess.square)]
    return [guess for guess in close if guess not in interior[1:]]
