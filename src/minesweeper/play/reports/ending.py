"""What there is to say when a game has ended."""

from typing import NamedTuple

from minesweeper.formats.text import clock_text
from minesweeper.play.keeper import Keeper
from minesweeper.play.report import FEWEST_MEANING, FIGURES, Section, figure_texts
from minesweeper.play.rivals.race import race_note
from minesweeper.play.standing import why_untimed
from minesweeper.rules.measures import Measures, measure
from minesweeper.rules.record import Outcome, Record

NEW_BEST = "New best time!"

_WINS_BEFORE_FIGURES = 3  # until then, a player is spared them


class Ending(NamedTuple):
    won: bool  # the board as it stands: a bonus win that was played on can still be lost
    time: str
    bonus_note: str
    measures: Measures | None  # None after a bonus win: they would tell of the rest of the board
    is_a_newcomers: bool
    today: str  # how the day's games at this size have gone
    new_best: bool = False
    time_note: str = ""  # how it stands with the best or a ghost, or why it does not count

    def figures(self, fewest: int | None) -> list[str]:
        if self.measures is None or self.is_a_newcomers:
            return []
        return figure_texts(self.measures, fewest, only=() if self.won else ("3BV", "Heading for"))


def ending_of(keeper: Keeper) -> Ending:
    assert keeper.in_hand is not None
    game, record, history = keeper.in_hand.game, keeper.in_hand.record(), keeper.history
    won = game.state == "won"
    bonus = "You found the bonus square, which wins at once." if game.can_play_on else ""
    if game.bonus_found and not won:
        bonus = "Your win by the bonus still counts."
    is_a_newcomers = not (history.has_won(_WINS_BEFORE_FIGURES) or record.ghost)
    return Ending(
        won,
        f"{record.seconds:.3f} s" if won else clock_text(record.seconds),
        bonus,
        None if game.can_play_on else measure(record, game),
        is_a_newcomers,
        "" if is_a_newcomers else _today(keeper, record),
        *_of_the_time(keeper, record),
    )


def figures_report(ending: Ending, fewest: int | None) -> list[Section]:
    """Each figure of the game, with what it means."""
    if (measures := ending.measures) is None:
        return [Section("No figures yet", ["Play on and clear the board to have them."])]
    report = []
    for figure in FIGURES:
        if figure.value(measures) is not None:
            report.append(Section(f"{figure.label} {figure.text(measures)}", [figure.meaning]))
        if figure.label == "Clicks" and fewest:
            report.append(Section(f"Fewest {fewest}", [FEWEST_MEANING]))
    if notes := [note for note in (ending.time_note, ending.today) if note]:
        report.append(Section(f"Time {ending.time}", notes))
    return report


def _of_the_time(keeper: Keeper, record: Record) -> tuple[bool, str]:
    """Whether it is a new best, and the note on it."""
    best = keeper.time_to_beat
    if record.ghost:
        return False, race_note(record)
    if record.outcome is Outcome.LOST:
        return False, ""
    if record.outcome is Outcome.BONUS:  # a win, so it is told what more can be had
        can_count = not why_untimed(record._replace(outcome=Outcome.WON))
        return False, "Play on and clear the board to set a time." if can_count else ""
    if reason := why_untimed(record):
        return False, f"The time does not count: {reason}."
    if keeper.history.is_behind:
        return False, "The time will count once it can be saved."
    if best is None or record.seconds < best:
        return True, "" if best is None else f"The old one was {best:.3f} s."
    return False, f"Your best is {best:.3f} s."


def _today(keeper: Keeper, record: Record) -> str:
    day = keeper.history.today().isoformat()
    if not (games := keeper.history.games_of_day(day, record.setup.size)):
        return ""
    times = [game.seconds for game in games if game.outcome is Outcome.WON]
    best = f", best {min(times):.2f} s" if times else ""
    return f"Today {sum(game.won for game in games)} of {len(games)} won{best}"
