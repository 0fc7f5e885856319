"""Ways to answer a puzzle by its looks, without its lesson's idea.

A trick scores each square on offer, and takes the highest or the lowest. A tie goes by chance.
"""

from collections import defaultdict
from statistics import mean

from minesweeper.course.path import next_puzzle_of
from support.boards import touching


class Looks:
    """What anyone sees of a puzzle, and for the odds what a player of the first lessons can."""

    def __init__(self, puzzle):
        self.grid, self.marks, self.flags = puzzle.layout.grid, puzzle.position.marks, puzzle.flags
        self.hidden = {at for at, mark in enumerate(self.marks) if mark == "-"} - self.flags
        self.letters = [choice.square for choice in puzzle.choices]
        self.odds = {choice.square: 1 - choice.survives for choice in puzzle.choices}

    def around(self, square):
        return touching(self.grid, square)

    def clues(self, square):
        return [at for at in self.around(square) if self.marks[at] != "-"]

    def numbers(self, square):
        return [int(self.marks[clue]) for clue in self.clues(square)] or [0]

    def from_the_others(self, square):
        return sum(self.grid.distance(square, at) ** 0.5 for at in self.letters or self.hidden)

    def from_the_middle(self, square):
        row, column = self.grid.square(square)
        return abs(2 * row + 1 - self.grid.rows) + abs(2 * column + 1 - self.grid.columns)

    def as_it_is_read(self, square):
        """A listener hears each clue's hidden squares in turn, and then the others."""
        return min(self.clues(square), default=self.grid.size), square


SCORES = {
    "clues beside it": lambda looks, at: len(looks.clues(at)),
    "hidden neighbours": lambda looks, at: len(looks.around(at) & looks.hidden),
    "flags beside it": lambda looks, at: len(looks.around(at) & looks.flags),
    "neighbours": lambda looks, at: len(looks.around(at)),
    "sum of numbers beside it": lambda looks, at: sum(looks.numbers(at)),
    "highest number beside it": lambda looks, at: max(looks.numbers(at)),
    "distance from the others": Looks.from_the_others,
    "distance from the middle": Looks.from_the_middle,
    "lowest number beside it": lambda looks, at: min(looks.numbers(at)),
    "mean number beside it": lambda looks, at: mean(looks.numbers(at)),
    "distance from a flag": lambda looks, at: min(
        (looks.grid.distance(at, flag) for flag in looks.flags), default=0
    ),
    "place in reading order": lambda looks, at: at,
    "place as it is read out": Looks.as_it_is_read,
}


def picks(puzzle):
    """By trick, the squares that it would take."""
    looks = Looks(puzzle)
    beside_clues = [square for square in looks.hidden if looks.clues(square)]
    offers = {"": looks.letters}
    if not looks.letters:
        offers = {"": looks.hidden, ", of those by a clue": beside_clues}
    scores = dict(SCORES)
    if looks.letters and puzzle.idea not in ("guessing", "mid-game"):  # there the odds are the idea
        scores["odds"] = lambda looks, at: round(looks.odds[at], 6)
    found = {}
    for among, squares in offers.items():
        for name, score in scores.items():
            scored = {square: score(looks, square) for square in squares}
            for word, end in (("most", max), ("least", min)):
                best = end(scored.values())
                found[f"{word} {name}{among}"] = [at for at in squares if scored[at] == best]
    if looks.letters:
        found["the middle letter"] = looks.letters[1:2]
        for name, score in scores.items():
            values = [score(looks, square) for square in looks.letters]
            odd = [at for at, value in zip(looks.letters, values) if values.count(value) == 1]
            found[f"the odd one out by {name}"] = odd or looks.letters
    else:
        far = sorted(looks.hidden.difference(beside_clues))
        found["the first square by no clue"] = far[:1] or beside_clues
    return found


def lessons_puzzles(lesson, stage, count, by_ear=False):
    """As the lesson makes them, each with those before it in mind."""
    met = ()
    for seed in range(count):
        yield (puzzle := next_puzzle_of(lesson, stage, seed, by_ear, met))
        met = (*met, puzzle)[-5:]


def trick_rates(puzzles):
    """By trick, the share of these puzzles that it solves, the best trick first."""
    shares = defaultdict(list)
    for puzzle in puzzles:
        right = {puzzle.answer} if puzzle.choices else puzzle.solution.safe
        for name, squares in picks(puzzle).items():
            shares[name].append(mean(square in right for square in squares))
        shares["always none"].append(not right)
    rates = {name: sum(each) / len(each) for name, each in shares.items()}
    return dict(sorted(rates.items(), key=lambda item: -item[1]))
