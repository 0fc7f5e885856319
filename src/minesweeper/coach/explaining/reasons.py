"""A proof as pages: a step on each."""

from collections.abc import Collection

from minesweeper.coach.explaining.chains import walk_pages
from minesweeper.coach.explaining.counts import count_reason
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import (
    CLUE_ROLES,
    MOST_WORDS,
    Clue,
    Either,
    Phrase,
    Reason,
    count_words,
    counted,
    given_away,
    known_mines,
    lettered,
    listed,
    lit,
    number,
    only_touching,
    page_of,
    say,
    so,
    some_of,
)
from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.position import Position
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import Proof, Step

_SPOKEN = {"one-clue": "one clue", "overlap": "an overlap", "mine-count": "a mine count"}


def title_of(pattern: Pattern) -> str:
    return f"the {pattern} pattern"


def route_of(proof: Proof) -> str:
    """The patterns that it takes, such as "a 1-2, then one clue"."""
    if proof.hardest == "one-clue" and not proof.is_one_glance:
        return "one clue at a time"
    first, *later = [_SPOKEN.get(step.pattern, f"a {step.pattern}") for step in proof.argued_steps]
    if len(later) > 1:
        return f"{first}, then {number(len(later))} more steps"
    return f"{first}, then {later[0]}" if later else first


def explain(position: Position, proof: Proof, flags: Collection[int] = ()) -> list[HintPage]:
    """The reasons, beginning with the mines that they lean on."""
    *earlier, last = proof.argued_steps
    pages: list[HintPage] = []
    for step in cancellable(earlier):
        pages += _StepPages(position, step, sorted(step.squares), flags).pages(alone=not pages)
    pages += _StepPages(position, last, [proof.square], flags).pages(alone=not earlier)
    if not last.mine:
        pages[-1] = pages[-1]._replace(cursor=proof.square)
    return pages


class _StepPages:
    def __init__(
        self, position: Position, step: Step, named: list[int], flags: Collection[int]
    ) -> None:
        self.position, self.step, self.flags = position, step, flags
        self.named = named  # those of the step's squares that the words speak of
        self.known = known_mines(step.leans_on, flags)
        self.unflagged = any(mine not in flags for mine in step.leans_on)

    def pages(self, alone: bool = False) -> list[HintPage]:
        step = self.step
        if step.walk:
            return walk_pages(self.position, step, self.known, title_of(step.pattern))
        if step.pattern in ("mine-count", "chain"):
            paragraphs, pointers = count_reason(self.position, step, self.named)
        elif step.pattern == "one-clue":
            paragraphs, pointers = self._one_clue(alone)
        else:
            paragraphs, pointers = self._pair() if len(step.clues) == 2 else self._line()
            if step.leans_on:
                paragraphs.insert(0, self._reduction())
            pointers = self._settled() | pointers
        return self._cut(paragraphs, pointers)

    def _cut(self, paragraphs: list[Phrase], pointers: dict[int, Pointer]) -> list[HintPage]:
        """The conclusion keeps as much as fits. A page before it does not give that away."""
        page, start = self._page(paragraphs, pointers), 0
        while count_words(page.words) > MOST_WORDS and start < len(paragraphs) - 1:
            start += 1
            page = self._page(paragraphs[start:], pointers)
        if not start:
            return [page]
        spoken_of = self._page(paragraphs[:start], {}).words
        so_far = {
            square: pointer
            for square, pointer in pointers.items()
            if square in spoken_of or pointer.label == "?" or pointer.role in CLUE_ROLES
        }
        return [*self._cut(paragraphs[:start], so_far), page]

    def _page(self, paragraphs: list[Phrase], pointers: dict[int, Pointer]) -> HintPage:
        clues = self.step.clues
        pointers = self.known | lit(clues) | pointers
        title = title_of(self.step.pattern)
        return page_of(self.position, paragraphs, pointers, title, next(iter(clues), None))

    def _so(self) -> Phrase:
        return so(self.named, self.step.mine)

    def _settled(self) -> dict[int, Pointer]:
        """All that a pair or a line of clues proves, whether the words name it or not."""
        demands = self.step.demands
        if len(demands) == 2:
            (_, filling), (_, filled) = demands
            mines, safe = filling - filled, filled - filling
        else:
            mines = frozenset(self._mines_of_line())
            safe = frozenset().union(*[squares for _, squares in demands]) - mines
        marks = dict.fromkeys(mines, Pointer("mine", "x"))
        return marks | dict.fromkeys(safe, Pointer("safe", "o"))

    def _one_clue(self, alone: bool) -> Reason:
        step, clue = self.step, Clue(self.step.clues[0])
        count = int(self.position.marks[clue.square])
        if step.known_safe:
            cleared = sorted(step.known_safe)
            reason = say(
                "With @ safe, @ has no square to spare, @",
                some_of(cleared, "square"),
                clue,
                self._so(),
            )
            return [reason], lettered(("safe", cleared), ("mine", self.named))
        if step.mine:
            only = only_touching(self.position, clue.square, self.flags)
            marks = given_away(self.position, clue.square, self.flags)
            mines = sorted(marks.keys() - self.flags) or self.named
            sentence = say("@ touches @, @", clue, only, so(mines, mine=True))
            return [sentence], marks | lettered(("mine", mines))
        around = self.position.grid.around[clue.square]
        safe = {square for square in around if self.position.marks[square] == "-"} - step.leans_on
        pointers = dict.fromkeys(safe, Pointer("safe", "o")) | lettered(("safe", self.named))
        if count == 0:
            return [say("@ touches no mine, @", clue, self._so())], pointers
        its = "mine" if count == 1 else counted(count, "mine")
        where = Either("", say(", at @", some_of(sorted(step.leans_on), "square")))
        reason = say("@ already has its @@, @", clue, its, where, self._so())
        if alone and self.unflagged:
            marked = min(mine for mine in step.leans_on if mine not in self.flags)
            legend = Either(
                say("Each @ is a mine that one clue gives away.", marked),
                "First mark every mine that a single clue gives away on its own.",
            )
            return [legend, reason], pointers
        return [reason], pointers

    def _reduction(self) -> Phrase:
        """How the known mines turn the clues into the pattern."""
        step, marks = self.step, self.position.marks
        needs = {clue: need for clue, (need, _) in zip(step.clues, step.demands)}
        reduced = [clue for clue, need in needs.items() if need != int(marks[clue])]
        mines = sorted(step.leans_on)
        plural = "" if len(mines) == 1 else "s"
        whose = "its" if len(reduced) == 1 and len(needs) == 2 else "the"
        given = Either(
            f"{whose} {'marked mine' if self.unflagged else 'flag'}{plural}",
            say(f"the mine{plural} at @", some_of(mines, "square")),
        )
        if len(needs) > 2:
            return say("With @, @ are @.", given, Either("these", self._ends()), step.pattern)
        first, *others = reduced
        if not others:
            return say("With @, @ is a @.", given, Clue(first), str(needs[first]))
        second = others[0]
        if needs[first] == needs[second]:
            both = Either("both clues", listed([Clue(first), Clue(second)]))
            return say("With @, @ are @s.", given, both, str(needs[first]))
        values = Clue(first), str(needs[first]), Clue(second), str(needs[second])
        return say("With @, @ is a @ and @ a @.", given, *values)

    def _pair(self) -> Reason:
        step = self.step
        (need, squares), (allowed, others) = step.demands
        first, second = map(Clue, step.clues)
        own, shared = sorted(squares - others), sorted(squares & others)

        def among(clue: Clue, last: str) -> Phrase:
            those = "the square" if len(shared) == 1 else f"the {counted(len(shared), 'square')}"
            return Either(listed(shared, last), say("@ it shares with @", those, clue))

        if not own:
            mines = "a mine" if allowed == 1 else counted(allowed, "mine")
            where = among(second, "or" if allowed == 1 else "and")
            opening = say("@ has @ in @.", first, mines, where)
            if allowed == 1:
                opening = Either(say("@'s mine is @.", first, where), opening)
            paragraphs = [opening, say("That fills @, @", second, self._so())]
            return paragraphs, lettered(("shared", shared), ("safe", self.named))
        limit = f"only {counted(allowed, 'mine')}" if allowed else "no more mines"
        paragraphs = [
            say("@ allows @ in @.", second, limit, among(first, "and")),
            say("@ needs @, @", first, number(need), so(own, mine=True)),
        ]
        if step.mine:
            return paragraphs, lettered(("shared" if allowed else "safe", shared), ("mine", own))
        rest = "mine fills" if allowed == 1 else f"{counted(allowed, 'mine')} fill"
        paragraphs.append(say("Its other @ @, @", rest, second, self._so()))
        return paragraphs, lettered(("shared", shared), ("mine", own), ("safe", self.named))

    def _mines_of_line(self) -> list[int]:
        twos = [squares for need, squares in self.step.demands if need == 2]
        ones = [squares for need, squares in self.step.demands if need == 1]
        return sorted((twos[0] - ones[0]) | (twos[-1] - ones[-1]))

    def _line(self) -> Reason:
        step, mines = self.step, self._mines_of_line()
        two = "the 2" if step.pattern == "1-2-1" else "its 2"
        paragraphs = [say("Neither 1 can touch both mines of @, @", two, so(mines, mine=True))]
        if not step.leans_on:
            paragraphs.insert(0, Either("", say("@ are @.", self._ends(), step.pattern)))
        ends = dict.fromkeys(step.clues, Pointer("second clue"))
        ends |= dict.fromkeys([step.clues[0], step.clues[-1]], Pointer("first clue"))
        if step.mine:
            return paragraphs, ends | lettered(("mine", mines))
        paragraphs.append(say("That fills all @, @", number(len(step.clues)), self._so()))
        pointers = lettered(("mine", mines), ("safe", self.named))
        return paragraphs, ends | pointers

    def _ends(self) -> Phrase:
        return say("the clues from @ to @", self.step.clues[0], self.step.clues[-1])
