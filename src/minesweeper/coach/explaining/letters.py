"""The letters by which pages name hidden squares."""

from collections.abc import Iterable

from minesweeper.coach.explaining.pages import HintPage

LETTERS = "ABCDEGHJKLMNPQRSTUVWYZ"  # F is a flag, X a mine, and I and O look like clues
ANY_LETTER = LETTERS[0]  # for a writer that leaves the choice to `with_steady_letters`


def with_steady_letters(pages: Iterable[HintPage]) -> list[HintPage]:
    """Each page is lettered on its own. Read in a row, a letter must keep its square.

    Only when the alphabet runs out is the letter that was used longest ago given to another.
    """
    letters: dict[int, str] = {}  # the latest used comes last
    steady = []
    for page in pages:
        pointers = dict(page.pointers)
        named = [
            square for square, each in pointers.items() if each.label and each.label in LETTERS
        ]
        # Those that have a letter go first, so that no other on this page takes it from them.
        for square in sorted(
            named, key=lambda square: (square not in letters, pointers[square].label)
        ):
            letters[square] = letters.pop(square, "") or _spare_letter(letters)
            pointers[square] = pointers[square]._replace(label=letters[square])
        steady.append(page._replace(pointers=pointers) if named else page)
    return steady


def _spare_letter(letters: dict[int, str]) -> str:
    if len(letters) < len(LETTERS):
        return LETTERS[len(letters)]
    return letters.pop(next(iter(letters)))
