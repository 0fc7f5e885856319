"""A player who knows only what spoken play has said, and reasons from one clue or two."""

import io
import re
from contextlib import redirect_stdout
from itertools import permutations, product
from unittest.mock import patch

from minesweeper.cli.main import main

WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
PLACE = r"(?:row \d+, column \d+|here|(?:\d )?(?:up|down|left|right)(?: (?:\d )?(?:left|right))?)"
NUMBERS = r"\d+(?:(?:, | and | to )\d+)*"


def numbers_in(text):
    numbers = list(map(int, re.findall(r"\d+", text)))
    return range(numbers[0], numbers[1] + 1) if " to " in text else numbers


def squares_in(text):
    blocks = re.findall(rf"rows? ({NUMBERS}), columns? ({NUMBERS})", text)
    return {
        square
        for rows, columns in blocks
        for square in product(numbers_in(rows), numbers_in(columns))
    }


def touches(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1


class Listener(io.StringIO):
    """It stands in for the screen and the keyboard."""

    def __init__(self, start):
        super().__init__()
        self.cursor, self.typed, self.heard_up_to = start, [], 0
        self.needs = {}  # by clue: the mines that it needs, and its count of hidden squares
        self.hidden = {}  # by clue: those squares, where they have been said
        self.script = self.play(start)

    def answer(self, prompt):
        heard, self.heard_up_to = self.getvalue()[self.heard_up_to :].lower(), self.tell()
        is_over = "you win" in heard or "you lose" in heard or len(self.typed) > 2000
        self.typed.append("quit" if is_over else self.script.send(heard if self.typed else None))
        return self.typed[-1]

    def play(self, start):
        self.hear_move(start, (yield "{} {}".format(*start)))
        while True:
            if move := self.by_one_clue() or self.by_two_clues():
                kind, square = move
                self.hear_move(square, (yield f"{kind} {self.way_to(square)}"))
                continue
            heard = yield "next"
            if heard.startswith("that was all"):
                if "0 mines left" not in (yield "status"):
                    yield "quit"
                heard = yield "hidden"
            if "hidden square" in heard:  # no clue leads on, since all the mines are found
                square = min(squares_in(heard.partition("hidden square")[2]))
                self.hear_move(square, (yield "{} {}".format(*square)))
            else:
                self.hear_clue(heard)

    def by_one_clue(self):
        ready = [clue for clue, (need, count) in self.needs.items() if need in (0, count)]
        clue = min(
            ready,
            key=lambda at: abs(at[0] - self.cursor[0]) + abs(at[1] - self.cursor[1]),
            default=None,
        )
        return clue and ("flag" if self.needs[clue][0] else "reveal", clue)

    def by_two_clues(self):
        for (one, its), (other, theirs) in permutations(self.hidden.items(), 2):
            if (
                its != theirs
                and its & theirs
                and self.needs[one][0] - self.needs[other][0] == len(its - theirs)
            ):
                return (
                    ("reveal", min(theirs - its)) if theirs - its else ("flag", min(its - theirs))
                )
        return None

    def way_to(self, square):
        down, right = square[0] - self.cursor[0], square[1] - self.cursor[1]
        if max(abs(down), abs(right)) > 2:
            return "{} {}".format(*square)
        steps = (down, "down" if down > 0 else "up"), (right, "right" if right > 0 else "left")
        return " ".join(f"{abs(count)} {way}" for count, way in steps if count) or "here"

    def square_at(self, place):
        if place.startswith("row"):
            return min(squares_in(place))
        row, column = self.cursor
        for count, way in re.findall(r"(\d?) ?(up|down|left|right)", place):
            row, column = (
                row + WAYS[way][0] * int(count or 1),
                column + WAYS[way][1] * int(count or 1),
            )
        return row, column

    def hear_move(self, square, heard):
        self.cursor, done = square, heard.partition(". ")[0]
        changed = squares_in(done) or set(map(self.square_at, re.findall(PLACE, done)))
        for clue in [clue for clue in self.needs if any(touches(clue, each) for each in changed)]:
            self.hidden.pop(clue, None)
            if "within" not in done:  # an opening need not fill its area
                del self.needs[clue]
        self.needs.pop(square, None)
        self.hidden.pop(square, None)
        for place, need, count in re.findall(rf"\. ({PLACE})(?: needs|:) (\d) of (\d)", heard):
            self.needs[self.square_at(place)] = int(need), int(count)

    def hear_clue(self, heard):
        place, need, count, hidden = re.search(
            rf"({PLACE}) needs (\d) of (\d): (.*)", heard
        ).groups()
        self.cursor = clue = self.square_at(place)
        self.needs[clue] = int(need), int(count)
        self.hidden[clue] = set(map(self.square_at, re.findall(PLACE, hidden)))


def listen_to_a_game(seed, difficulty="normal"):
    """Of no-guess Intermediate: all that was said, and the lines that were typed."""
    listener = Listener(start=(8, 8))
    options = f"--spoken --level intermediate --no-bonus --seed {seed} --difficulty {difficulty}"
    with patch("builtins.input", listener.answer), redirect_stdout(listener):
        assert main(options.split()) == 0
    return listener.getvalue(), listener.typed
