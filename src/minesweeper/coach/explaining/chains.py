"""A walk as pages: suppose, follow, and find what breaks."""

from collections.abc import Sequence

from minesweeper.coach.explaining.counts import broken_sum, mines_left
from minesweeper.coach.explaining.letters import ANY_LETTER, with_steady_letters
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import (
    CLUE_ROLES,
    MOST_WORDS,
    Clue,
    Either,
    Phrase,
    are,
    count_words,
    counted,
    listed,
    lit,
    number,
    page_of,
    say,
    so,
    some_of,
)
from minesweeper.rules.position import Position
from minesweeper.solver.proving.proofs import Step
from minesweeper.solver.proving.walks import Clash, Link, Supposed, Walk

_MOST_IN_COORDINATES = 2


def walk_pages(
    position: Position, step: Step, known: dict[int, Pointer], title: str
) -> list[HintPage]:
    assert step.walk is not None
    writer, square = _Writer(position, known, title), step.walk.square
    if step.mines_left is not None:
        writer.add(mines_left(step))
    elif known:
        noun, mines = "mine" if len(known) == 1 else "mines", some_of(sorted(known), "square")
        writer.add(Either("", say("Count the certain @ at @.", noun, mines)))
    writer.follow(step.walk, "")
    writer.conclude(square, step.mine, bool(step.walk.cases))
    return with_steady_letters(writer.pages)


class _Writer:
    """Fills pages with a walk's sentences, and keeps the board as the sentences have left it."""

    def __init__(self, position: Position, known: dict[int, Pointer], title: str) -> None:
        self.position, self.known, self.title = position, known, title
        self.pages: list[HintPage] = []
        self.supposed: Supposed = {}
        self.held: list[int] = []  # the squares supposed outright, which keep their letters
        # The page being written:
        self.paragraphs: list[Phrase] = []
        self.clues: list[int] = []
        self.pointers: dict[int, Pointer] = {}

    def follow(self, walk: Walk, case: str) -> None:
        before = dict(self.supposed)
        if case:
            self._turn_page()
        self.held.append(walk.square)
        opening = f"Case {case}:" if case else "Suppose"
        sentence = say("@ @ @.", opening, walk.square, are([walk.square], walk.mine))
        self.add(sentence, settled={walk.square: walk.mine})
        for link in walk.links:
            self.add(_link(link), [link.clue], dict.fromkeys(sorted(link.squares), link.mine))
        if walk.clash:
            self._clash(walk.clash)
        else:
            square = walk.cases[0].square
            sentence = say("Now try @ both ways.", square)
            self.add(sentence, pointers={square: Pointer("spoken of", ANY_LETTER)})
        for count, branch in enumerate(walk.cases, 1):
            self.follow(branch, f"{case}.{count}" if case else str(count))
        if case:
            self._turn_page()
            self.supposed = before
            self.held.pop()

    def conclude(self, square: int, mine: bool, after_cases: bool) -> None:
        """The last page shows what is true, so nothing that was only supposed stays on it."""
        self._turn_page()
        proven = Pointer("mine" if mine else "safe", ANY_LETTER)
        failed = "Every case fails" if after_cases else "That cannot be"
        sentence = say("@, @", failed, so([square], mine))
        cursor = self.pages[-1].cursor
        pointers = self.known | {square: proven}
        self.pages.append(page_of(self.position, [sentence], pointers, self.title, cursor))

    def add(
        self,
        sentence: Phrase,
        clues: Sequence[int] = (),
        settled: Supposed | None = None,
        pointers: dict[int, Pointer] | None = None,
    ) -> None:
        fresh = dict(pointers or {})
        for square, mine in (settled or {}).items():
            fresh[square] = Pointer("supposed mine" if mine else "spoken of", ANY_LETTER)
        together = list(dict.fromkeys([*self.clues, *clues]))
        trial = self._page([*self.paragraphs, sentence], together, self.pointers | fresh)
        crowded = self.clues and len(together) > len(CLUE_ROLES)
        if crowded or count_words(trial.words) > MOST_WORDS:
            self._turn_page()
        self.paragraphs.append(sentence)
        self.clues = list(dict.fromkeys([*self.clues, *clues]))
        self.pointers |= fresh
        self.supposed |= settled or {}

    def _clash(self, clash: Clash) -> None:
        clues = [Clue(clue) for clue in clash.clues]
        if clash.kind == "overfull":
            self.add(say("Then @ has too many mines.", *clues), clash.clues)
        elif clash.kind == "starved":
            mines = "mine" if self.position.marks[clash.clues[0]] == "1" else "mines"
            self.add(say("Then @ cannot get its @.", *clues, mines), clash.clues)
        elif clash.kind == "crowded":
            shared = sorted(clash.squares)
            where = Either(listed(shared), say("the squares it shares with @", clues[1]))
            needed, allowed = counted(clash.needs[0], "mine"), number(clash.needs[1])
            template = "Then @ needs @ in @, but @ allows only @."
            pointers = {square: Pointer("shared", ANY_LETTER) for square in shared}
            sentence = say(template, clues[0], needed, where, clues[1], allowed)
            self.add(sentence, clash.clues, pointers=pointers)
        else:
            if self.clues:
                self._turn_page()  # so that the lit clues are those of the sum alone
            shaded = dict.fromkeys(clash.squares, Pointer("shared", "?"))
            self.add(broken_sum(self.position, clash), clash.clues, pointers=shaded)

    def _page(
        self, paragraphs: list[Phrase], clues: list[int], pointers: dict[int, Pointer]
    ) -> HintPage:
        earlier = {}
        for square, mine in self.supposed.items():
            label = ANY_LETTER if square in self.held else "*" if mine else "o"
            earlier[square] = Pointer("supposed mine" if mine else "spoken of", label)
        cursor = clues[0] if clues else self.pages[-1].cursor if self.pages else None
        pointers = self.known | earlier | lit(clues) | pointers
        return page_of(self.position, paragraphs, pointers, self.title, cursor)

    def _turn_page(self) -> None:
        if self.paragraphs:
            self.pages.append(self._page(self.paragraphs, self.clues, self.pointers))
        self.paragraphs, self.clues, self.pointers = [], [], {}


def _link(link: Link) -> Phrase:
    squares: Phrase = listed(sorted(link.squares))
    many = len(link.squares) > _MOST_IN_COORDINATES
    if link.mine:
        where = Either(squares, "all its other squares") if many else squares
        mines = "a mine" if len(link.squares) == 1 else "mines"
        return say("Then @ forces @ at @.", Clue(link.clue), mines, where)
    which = Either(squares, "its other squares") if many else squares
    return say("Then @ is full, so @ @.", Clue(link.clue), which, are(link.squares, mine=False))
