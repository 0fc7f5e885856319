"""What a player sends to friends after an ending."""

from minesweeper.formats.exchange.one_line import game_id
from minesweeper.play import daily
from minesweeper.play.keeper import Keeper
from minesweeper.play.standing import is_assisted
from minesweeper.rules.record import Outcome, Record


def shared_text(keeper: Keeper, record: Record) -> str:
    """A daily game's result line, which takes grading the game; any other game's ID."""
    if not record.day:
        return game_id(record)
    return daily.result_line(record, daily.count_mistakes(record), keeper.first_try)


def challenge(record: Record) -> str:
    """What goes with a game's ID."""
    words = "A friend can play this board with minesweeper --board and this game ID"
    if record.outcome is not Outcome.WON:
        return f"{words}:"
    assisted = ", assisted" if is_assisted(record) else ""
    return f"The time to beat is {record.seconds:.3f} seconds{assisted}. {words}:"
