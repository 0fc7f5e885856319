"""What there is to say when a game has ended."""

from typing import NamedTuple

from minesweeper.formats.text import clock_text
from minesweeper.play.keeper import Keeper
from minesweeper.play.reports.figures import figure_texts
from minesweeper.play.standing import why_untimed
from minesweeper.rules.measures import measure
from minesweeper.rules.record import Outcome

NEW_BEST = "New best time!"


class Ending(NamedTuple):
    won: bool  # the board as it stands: a bonus win that was played on can still be lost
    time: str
    bonus_note: str
    figures: list[str]  # none unless the board is cleared
    new_best: bool = False
    time_note: str = ""  # how the time stands with the best, or why it does not count


def ending_of(keeper: Keeper) -> Ending:
    assert keeper.in_hand is not None
    game, record, best = keeper.in_hand.game, keeper.in_hand.record(), keeper.time_to_beat
    if game.state == "lost":
        bonus = "Your win by the bonus still counts." if game.bonus_found else ""
        return Ending(False, clock_text(record.seconds), bonus, [])
    bonus = "You found the bonus square, which wins at once." if game.can_play_on else ""
    figures = figure_texts(measure(record, game)) if game.cleared else []
    new_best = False
    if game.can_play_on:  # a win, so it is told what more can be had and not what is missing
        can_count = not why_untimed(record._replace(outcome=Outcome.WON))
        note = "Play on and clear the board to set a time." if can_count else ""
    elif reason := why_untimed(record):
        note = f"The time does not count: {reason}."
    elif keeper.history.is_behind:
        note = "The time will count once it can be saved."
    elif new_best := best is None or record.seconds < best:
        note = "" if best is None else f"The old one was {best:.3f} s."
    else:
        note = f"Your best is {best:.3f} s."
    return Ending(True, f"{record.seconds:.3f} s", bonus, figures, new_best, note)
