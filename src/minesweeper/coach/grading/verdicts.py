"""The page that says what a risky move was, and the layout that shows why it was not safe."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from minesweeper.coach.explaining.counts import lit_clues
from minesweeper.coach.explaining.letters import ANY_LETTER
from minesweeper.coach.explaining.pages import HintPage, Pointer, PointerRole
from minesweeper.coach.explaining.phrases import (
    Clue,
    Either,
    Phrase,
    counted,
    given_away,
    known_mines,
    lettered,
    listed,
    lit,
    only_touching,
    page_of,
    say,
    some_of,
)
from minesweeper.coach.explaining.reasons import route_of
from minesweeper.formats.drawing import chance_texts, percent, reads_lower
from minesweeper.rules.position import Position
from minesweeper.solver.proving.example_layout import layout_with_mine
from minesweeper.solver.proving.proofs import Proof

_NEAR = 8  # as a square of the distance: the mines that share a clue with a square
_MOST_FLAGS_NAMED = 2


class WinChances(NamedTuple):
    of_the_move: float
    of_the_best: float


def counterexample_page(position: Position, square: int) -> HintPage | None:
    """One layout that fits every clue and the total, and has a mine on this hidden square.

    None if the square is safe, or the position too tangled to count.
    """
    mines = layout_with_mine(position, square)
    if mines is None:
        return None
    grid, others = position.grid, sorted(mines - {square})
    near = [mine for mine in others if grid.distance(mine, square) <= _NEAR]
    noun = "another" if len(near) == 1 else "others"
    rest = say(f"{noun} at @", some_of(near, "square")) if near else "no other near it"
    in_words = say("one layout that fits every clue has a mine there, and @", rest)
    layout = Either("this layout fits every clue", in_words)
    pointers = dict.fromkeys(others, Pointer("supposed mine", "*"))
    pointers[square] = Pointer("supposed mine", ANY_LETTER)
    sentence = say("@ could be a mine: @.", square, layout)
    clues = [clue for clue in grid.around[square] if position.marks[clue] != "-"]
    return page_of(position, [sentence], pointers, "one possible layout", next(iter(clues), None))


class Verdicts:
    """The verdict on revealing a square with these odds, for each grade that it may get."""

    def __init__(
        self,
        position: Position,
        flags: Collection[int],
        square: int,
        odds: float,
        wrong_flags: Sequence[int],
    ) -> None:
        self.position, self.flags, self.wrong_flags = position, flags, wrong_flags
        self.square, self.odds = square, odds

    def blunder(self, proof: Proof) -> HintPage:
        step = proof.steps[-1]
        if proof.is_one_glance:
            only = only_touching(self.position, step.clues[0], self.flags)
            why = say(": @ touched @", Clue(step.clues[0]), only)
        else:
            first = proof.argued_steps[0] if proof.hardest == "one-clue" else step
            where = Either("", [": see ", lit_clues(first.clues)]) if first.clues else ""
            why = say(", by @@", route_of(proof), where)
        sentence = say("@ was a proven mine@.", self.square, why)
        return self._page("a blunder", sentence, [("mine", self.square)], proof)

    def needless(self, proof: Proof) -> HintPage:
        template = "@ was a guess at @ while @ was safe, by @."
        sentence = say(template, self.square, percent(self.odds), proof.square, route_of(proof))
        return self._page("a needless guess", sentence, [("safe", proof.square)], proof)

    def coin_toss(self) -> HintPage:
        template = "@ was a forced guess at @: no clue could ever settle it."
        return self._page("a forced guess", say(template, self.square, percent(self.odds)))

    def forced(self, lowest: float, chances: WinChances | None = None) -> HintPage:
        if reads_lower(lowest, self.odds):
            best = f"; the best odds on offer were {percent(lowest)}"
        else:
            best = f", {'about ' if lowest < self.odds else ''}the best odds on offer"
        sentence = say("@ was a forced guess at @@.", self.square, percent(self.odds), best)
        if chances:
            own, most = chance_texts(chances)
            is_perfect = chances.of_the_move == chances.of_the_best
            beside = ", as often as any guess" if is_perfect else f"; the best guess wins {most}"
            sentence = [sentence, f" It wins {own}{beside}."]
        return self._page("a forced guess", sentence)

    def poor(self, risk: float, advised: int, against: float | WinChances) -> HintPage:
        """Against the advised guess's odds or, where they are known, the two win chances.

        The risk is the whole move's, which for a chord may be more than its worst square's.
        """
        move: Phrase = self.square if percent(risk) == percent(self.odds) else "the chord"
        if isinstance(against, WinChances):
            own, most = chance_texts(against)
            why = say("it wins @; @ wins @", own, advised, most)
        else:
            why = say("@ was at @", advised, percent(against))
        sentence = say("@ was a forced guess at @, but a poor guess: @.", move, percent(risk), why)
        return self._page("a poor guess", sentence, best=advised)

    def undecided(self) -> HintPage:
        template = "@ was a guess at @, in a position too tangled to count."
        return self._page("undecided", say(template, self.square, percent(self.odds, True)))

    def _page(
        self,
        title: str,
        sentence: Phrase,
        named: Sequence[tuple[PointerRole, int]] = (),
        proof: Proof | None = None,
        best: int | None = None,  # of the guesses; it is A, as in a hint
    ) -> HintPage:
        squares = [*([] if best is None else [best]), *self.wrong_flags, self.square]
        roles: dict[int, PointerRole] = dict.fromkeys(squares, "spoken of")
        roles.update((square, role) for role, square in named)
        pointers, cursor = {}, None
        if proof:
            step = proof.steps[-1]
            pointers = known_mines(step.leans_on, self.flags) | lit(step.clues)
            if step.is_plain_to_see:  # the verdict is then the whole proof
                pointers |= given_away(self.position, step.clues[0], self.flags)
            cursor = next(iter(step.clues), None) if step.mine else proof.square
        pointers |= lettered(*[(role, [square]) for square, role in roles.items()])
        return page_of(self.position, [self._blame(), sentence], pointers, title, cursor)

    def _blame(self) -> Phrase:
        flags = self.wrong_flags
        if not flags:
            return ""
        which = say(
            "The flag at @ was" if len(flags) == 1 else "The flags at @ were", listed(flags)
        )
        if len(flags) > _MOST_FLAGS_NAMED:
            which = Either(f"{counted(len(flags), 'flag')} were", which)
        return say("@ wrong@.", which, Either("", ", so the chord hit a mine"))
