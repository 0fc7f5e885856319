"""The header of a race: the time to beat, and a bar each of the 3BV that is solved."""

from minesweeper.formats.text import clock_text
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.rivals.race import solved_by
from minesweeper.tui.drawing.frame import BAR_BLOCK, Span, length_of

_ROOMY = 56  # cells
_LONGEST_BAR = 30


def race_header(in_hand: RunningGame, solved: int, total: int, tag: Span, width: int) -> list[Span]:
    assert in_hand.ghost is not None
    ghost, is_roomy = in_hand.ghost, width >= _ROOMY + len(tag.text)
    clock, to_beat = clock_text(in_hand.seconds), f"{ghost.seconds:.{2 if is_roomy else 1}f}"
    if ghost.cleared:
        clock += f", beat {to_beat} s" if is_roomy else f"/{to_beat}"
    mines = f"{in_hand.game.mines_left:<2}"
    ends = [Span(f"Mines {mines}" if is_roomy else mines, "counter"), Span(clock, "title")]
    tags = [tag] if is_roomy and tag.text else []
    names = ("Ghost ", "You ") if is_roomy else ("G", "Y")
    spare = width - length_of([*ends, *tags]) - len("".join(names)) - 3 - len(tags)
    cells = min(spare // 2, _LONGEST_BAR)
    theirs = solved_by(ghost, in_hand.seconds) if in_hand.game.state != "ready" else 0

    def bar(name: str, done: int, role: str) -> Span:
        return Span(
            name + (BAR_BLOCK * (min(done, total) * cells // total)).ljust(cells, "."), role
        )

    return [ends[0], *tags, bar(names[0], theirs, "note"), bar(names[1], solved, "good"), ends[1]]
