"""Reads an explanation as a doubting player would, and checks each sentence by brute force.

It sees only the pages' words and pointers. A sentence that it cannot check fails.
"""

import re
from itertools import combinations

from support.boards import touching

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
CLUE = r"[Tt]he (?:[a-z]+ )*?#(\d+)"
SQUARES = r"(#\d+(?:(?:, | and | or )#\d+)*)"
SO = rf"so {SQUARES} (?:is|are) (safe|a mine|mines)"
SUM = r"(?:([\d+x]+) = )?(\d+)( besides \w+ known mines)?"
LIT = r"(?:[Tt]he lit clues|[Tt]he #\d+)"

RULES = []


def rule(pattern):
    def register(check):
        RULES.append((re.compile(pattern), check))
        return check

    return register


def squares_in(text):
    return {int(square) for square in re.findall(r"#(\d+)", text)}


def value(word):
    return NUMBERS.index({"a": "one", "no more": "no"}.get(word, word))


def check_form(position, page, safe=()):
    """Short, without coordinates, and readable without colour."""
    told = "".join(word if isinstance(word, str) else f"#{word}" for word in page.words)
    assert 0 < len(told.split()) <= 30, told
    assert not re.search(r"\b(row|column)\b|  ", told.lower()), told
    assert re.fullmatch(r"[A-Z0-9].*\.", page.text, re.DOTALL), page.text
    letters = [pointer.label for pointer in page.pointers.values() if pointer.label.isupper()]
    assert len(letters) == len(set(letters))
    for square, pointer in page.pointers.items():
        assert pointer.role.endswith("clue") == (position.marks[square] != "-")
    assert all(page.pointers[s].label or position.marks[s] != "-" for s in squares_in(told))
    names = {}
    for place, clue in re.findall(r"[Tt]he ((?:upper |lower |left |right |middle )*)#(\d+)", told):
        assert names.setdefault((place, position.marks[int(clue)]), clue) == clue, told
        _check_place(position, page, place.split(), int(clue))
    assert page.cursor is None or page.cursor in safe or position.marks[page.cursor] != "-"
    return told


def _check_place(position, page, places, clue):
    marks = position.marks
    equals = [position.grid.square(s) for s in page.pointers if marks[s] == marks[clue]]
    assert bool(places) == (len(equals) > 1)
    (rows, columns), (row, column) = zip(*equals), position.grid.square(clue)
    true = {"upper": row == min(rows), "lower": row == max(rows), "middle": len(equals) == 3}
    true |= {"left": column == min(columns), "right": column == max(columns)}
    assert all(true[place] for place in places)


class Reader:
    def __init__(self, position, granted=(), flags=()):
        self.position, self.flags = position, set(flags)
        self.hidden = {index for index, mark in enumerate(position.marks) if mark == "-"}
        self.mines, self.safe = set(granted), set()
        for clue, mark in enumerate(position.marks):
            if mark != "-" and len(self.beside(clue)) == int(mark):
                self.mines |= self.beside(clue)
        self.supposed = {}
        self.first = None  # what a walk supposes
        self.cases = []  # still to come: the square, what it is, and what was supposed until then
        self.failed = False
        self.asserted = False  # a step gave no reason

    def read(self, pages, safe=()):
        for self.page in pages:
            told = check_form(self.position, self.page, safe)
            self.known = self.with_role("known mine")
            assert self.known <= self.mines
            self.settled = None
            for sentence in re.split(r"(?<=\.)\s", told):
                found = [
                    (check, m) for form, check in RULES if (m := form.fullmatch(sentence[:-1]))
                ]
                assert found, sentence
                found[0][0](self, *found[0][1].groups())
            assert self.with_role("safe") <= self.safe
            if self.settled:  # whoever counts around a lit clue must get its number
                assert self.settled[0] <= self.with_role("mine")
                assert self.settled[1] <= self.with_role("safe") or self.page is not pages[-1]
            supposed = {square for square, mine in self.supposed.items() if mine}
            assert self.with_role("mine") <= self.mines | supposed
            assert self.supposed.keys() <= self.page.pointers.keys()
        assert self.first is None
        return self

    def with_role(self, *roles):
        return {square for square, pointer in self.page.pointers.items() if pointer.role in roles}

    def lit(self):
        return self.with_role("first clue", "second clue", "third clue")

    def beside(self, clue):
        return touching(self.position.grid, clue) & self.hidden

    def demand(self, clue):
        clue = int(clue)
        assert clue in self.lit()
        mines = self.known | {square for square, mine in self.supposed.items() if mine}
        need = int(self.position.marks[clue]) - len(self.beside(clue) & mines)
        return need, self.beside(clue) - self.known - self.supposed.keys()

    def layouts(self, clues):
        """Every way to fill the squares beside these clues."""
        layouts, placed = [set()], set()
        for need, squares in map(self.demand, clues):
            layouts = [
                mines.union(more)
                for mines in layouts
                if len(mines & squares) <= need
                for more in combinations(squares - placed, need - len(mines & squares))
            ]
            placed |= squares
        return layouts, placed

    def unknown(self):
        return self.hidden - self.known - self.supposed.keys()

    def left(self):
        return self.position.mines - len(self.known) - sum(self.supposed.values())

    def check_sum(self, terms, total, besides):
        numbers = sum(int(self.position.marks[clue]) for clue in self.lit())
        assert bool(besides) == (numbers != int(total))
        needs = sorted(self.demand(clue)[0] for clue in self.lit())
        told = []
        for term in (terms or total).split("+"):
            times, _, need = term.rpartition("x")
            told += [int(need)] * int(times or 1)
        assert (sorted(told), int(total)) == (needs, sum(needs))
        return sum(needs), [square for clue in self.lit() for square in self.demand(clue)[1]]

    def follows(self, squares, verdict):
        """From the lit clues alone; and so must every other square that the page calls safe."""
        layouts, placed = self.layouts(self.lit())
        always, never = set.intersection(*layouts), placed.difference(*layouts)
        assert squares_in(squares) <= (never if verdict == "safe" else always)
        self.safe |= never
        self.mines |= always
        self.settled = always, never
        self.learn(squares_in(squares), verdict)

    def learn(self, squares, verdict):
        (self.safe if verdict == "safe" else self.mines).update(squares)

    @rule(rf"Each {SQUARES} is a mine that one clue gives away")
    def legend(self, square):
        assert squares_in(square) <= self.known

    @rule(rf"{CLUE} (?:already has its|touches no)(?: (\w+))? mines?, {SO}")
    def full(self, clue, count, squares, verdict):
        assert not count or value(count) == len(self.beside(int(clue)) & self.known)
        self.follows(squares, verdict)

    @rule(rf"With {SQUARES} safe, {CLUE} has no square to spare, {SO}")
    def needs_the_rest(self, cleared, clue, squares, verdict):
        assert (int(clue) in self.lit(), verdict != "safe") == (True, True)
        assert squares_in(cleared) <= self.safe
        rest = self.beside(int(clue)) - squares_in(cleared)
        assert len(rest) == int(self.position.marks[int(clue)])
        assert squares_in(squares) <= rest
        self.learn(rest, verdict)

    @rule(rf"{CLUE} touches only (?:(\w+) flags?)?(?: and )?(?:(\w+) hidden squares?)?, {SO}")
    def needs_all(self, clue, flagged, hidden, squares, verdict):
        assert value(flagged or "no") == len(self.beside(int(clue)) & self.flags)
        assert value(hidden or "no") == len(self.beside(int(clue)) - self.flags)
        self.follows(squares, verdict)

    @rule(r"With (?:its|the) (marked mine|flag)s?, (.*)")
    def reduction(self, kind, claim):
        labels = {self.page.pointers[mine].label for mine in self.known}
        assert (kind == "flag") == (labels == {""})
        needs = [str(self.demand(clue)[0]) for clue in sorted(self.lit())]
        if claim.startswith("both clues are "):
            assert needs == [claim[-2]] * 2
        elif claim.startswith("these are "):
            assert claim == f"these are {'-'.join(needs)}"
        else:
            told = {
                int(clue): int(need) for clue, need in re.findall(r"#(\d+)(?: is)? a (\d)", claim)
            }
            for clue in self.lit():
                assert self.demand(clue)[0] == told.get(clue, int(self.position.marks[clue]))

    @rule(rf"{CLUE}'s mine is {SQUARES}")
    def one_among(self, clue, squares):
        assert self.demand(clue) == (1, squares_in(squares))

    @rule(rf"{CLUE} has (\w+) mines in {SQUARES}")
    def some_among(self, clue, count, squares):
        assert self.demand(clue) == (value(count), squares_in(squares))

    @rule(rf"{CLUE} allows (?:only )?(no more|\w+) mines? in {SQUARES}")
    def at_most(self, clue, count, shared):
        need, squares = self.demand(clue)
        assert need == value(count)
        assert squares >= squares_in(shared)

    @rule(rf"{CLUE} needs (\w+), {SO}")
    def needs_more(self, clue, count, squares, verdict):
        assert self.demand(clue)[0] == value(count)
        self.follows(squares, verdict)

    @rule(rf"(?:That|Its other [a-z ]+) fills? [^,]+, {SO}")
    @rule(rf"Neither 1 can touch both mines of (?:the|its) 2, {SO}")
    def conclusion(self, squares, verdict):
        self.follows(squares, verdict)

    @rule(r"The board has (\d+) mines?()()")
    @rule(r"(\d+) mines? in all, minus (\d+) marked, leaves (\d+)")
    def count(self, total, marked, left):
        told = int(total), int(marked or 0), int(left or total)
        assert told == (self.position.mines, len(self.known), self.left())
        self.summed = 0, []

    @rule(rf"{LIT} (?:needs|share no square and need) {SUM}")
    def apart(self, terms, total, besides):
        self.summed = _, taken = self.check_sum(terms, total, besides)
        assert sorted(taken) == sorted(self.with_role("shared"))

    @rule(r"(The .* still needs .*)")
    def each_needs(self, claim):
        needs = re.findall(r"#(\d+)(?: still)? needs (\d)", claim)
        told = {int(clue): int(need) for clue, need in needs}
        assert told == {clue: self.demand(clue)[0] for clue in self.lit()}
        self.apart("+".join(map(str, told.values())), sum(told.values()), True)

    @rule(rf"They share no square, so that is {SUM}")
    def added_up(self, terms, total, _):
        self.apart(terms, total, True)

    @rule(rf"None is left over, {SO}")
    def none_left(self, squares, verdict):
        assert (self.summed[0], verdict) == (self.left(), "safe")
        assert squares_in(squares) <= self.with_role("safe")
        assert self.with_role("safe") == self.unknown().difference(self.summed[1])
        self.learn(self.with_role("safe"), verdict)

    @rule(r"That leaves (\d+) mines? for (\d+) (?:other )?squares?, so .* (?:a mine|mines)")
    def all_left(self, spare, room):
        rest = self.unknown().difference(self.summed[1])
        assert int(spare) == self.left() - self.summed[0] == int(room) == len(rest)
        assert self.with_role("mine") == rest
        self.mines |= self.with_role("mine")

    @rule(rf"If #\d+ were (?:safe|a mine), no layout would fit .*, {SO}")
    def no_layout(self, squares, verdict):
        (square,), (layouts, placed) = squares_in(squares), self.layouts(sorted(self.lit()))
        free = len(self.unknown() - placed - {square})
        for mines in layouts:
            mine = verdict == "safe"
            if square not in placed or (square in mines) == mine:
                assert not 0 <= self.left() - len(mines | {square} if mine else mines) <= free
        self.learn({square}, verdict)

    @rule("The cases are too many to show")
    def no_reason(self):
        self.asserted = True

    @rule(r"Suppose #(\d+) is (safe|a mine)")
    def suppose(self, square, verdict):
        assert self.first is None
        self.first, self.failed = (int(square), verdict != "safe"), False
        self.supposed = dict([self.first])

    @rule(rf"Then {CLUE} is full, so {SQUARES} (?:is|are) safe")
    def then_safe(self, clue, squares):
        need, left = self.demand(clue)
        assert need == 0
        assert squares_in(squares) == left
        self.supposed |= dict.fromkeys(squares_in(squares), False)

    @rule(rf"Then {CLUE} forces (?:a mine|mines) at {SQUARES}")
    def then_mines(self, clue, squares):
        need, left = self.demand(clue)
        assert need == len(left)
        assert squares_in(squares) == left
        self.supposed |= dict.fromkeys(squares_in(squares), True)

    @rule(rf"Then {CLUE} (has too many mines|cannot get its mines?)")
    def then_broken(self, clue, how):
        need, left = self.demand(clue)
        assert need < 0 if how.startswith("has") else need > len(left)
        self.failed = True

    @rule(rf"Then {CLUE} needs (\w+) mines? in {SQUARES}, but {CLUE} allows only (\w+)")
    def then_crowded(self, clue, needed, shared, other, allowed):
        (need, squares), (limit, others) = self.demand(clue), self.demand(other)
        assert squares_in(shared) == squares & others
        assert value(needed) == need - len(squares - others) > limit == value(allowed)
        self.failed = True

    @rule("That is more mines than are left")
    def then_overdrawn(self):
        assert self.left() < 0
        self.failed = True

    @rule(rf"That leaves (\d+) mines?, but {LIT} (?:needs|share no square and need) {SUM}")
    def then_too_few(self, left, terms, total, besides):
        needed, taken = self.check_sum(terms, total, besides)
        assert len(taken) == len(set(taken))
        assert needed > int(left) == self.left()
        self.failed = True

    @rule(r"That leaves (\d+) mines?, but room for only ()()()(\d+)")
    @rule(rf"That leaves (\d+) mines?, but {LIT} take\D+ {SUM}, and (?:none|only (\d+)) can go \w+")
    def then_too_many(self, left, terms, total, besides, elsewhere):
        most, taken = self.check_sum(terms, total, besides) if total else (0, [])
        assert int(elsewhere or 0) == len(self.unknown().difference(taken))
        assert most + int(elsewhere or 0) < int(left) == self.left()
        self.failed = True

    @rule(r"Now try #(\d+) both ways")
    def split(self, square):
        self.cases += [(int(square), mine, dict(self.supposed)) for mine in (False, True)]
        self.failed = True  # as soon as both cases have

    @rule(r"Case [\d.]+: #(\d+) is (safe|a mine)")
    def case(self, square, verdict):
        *expected, before = self.cases.pop()
        assert self.failed
        assert expected == [int(square), verdict != "safe"]
        self.supposed, self.failed = before | dict([expected]), False

    @rule(rf"(?:That cannot be|Every case fails), {SO}")
    def refuted(self, squares, verdict):
        assert self.failed
        assert not self.cases
        assert self.first == (*squares_in(squares), verdict == "safe")
        self.first, self.supposed = None, {}
        self.learn(squares_in(squares), verdict)

    @rule(r"Take your flag off (?:it|#\d+)")
    def unflag(self):
        assert self.page.cursor in self.safe
