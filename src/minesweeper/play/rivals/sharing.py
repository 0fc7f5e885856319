"""What a player sends to friends after an ending, and what is said of their rivals.

The formats are imported late, since the first frame needs none of them.
"""

from minesweeper.formats.board import BoardError
from minesweeper.formats.text import printable
from minesweeper.play.commands import Reply
from minesweeper.play.keeper import Keeper
from minesweeper.play.rivals import daily
from minesweeper.play.rivals.race import race_note
from minesweeper.play.standing import is_assisted
from minesweeper.rules.record import Outcome, Record


def shared_text(keeper: Keeper, record: Record) -> str:
    """A daily game's result line, which takes grading the game; any other game's ID."""
    from minesweeper.formats.exchange.one_line import game_id

    if not record.day:
        return game_id(record)
    return daily.result_line(record, daily.count_mistakes(record), keeper.first_try)


def rival_note(keeper: Keeper) -> str:
    """On a board that others play too: what is at stake, or after a daily game the streak."""
    assert keeper.in_hand is not None
    record = keeper.in_hand.record()
    if record.day:
        return daily.daily_note(record, keeper.history, keeper.first_try)
    return race_note(record) if record.ghost and record.outcome.unfinished else ""


def write_for_a_race(record: Record, name: str) -> Reply:
    from minesweeper.formats.game_json import game_text
    from minesweeper.storage.boards import save_board

    try:
        save_board(name, [game_text(record)])
    except BoardError as error:
        return Reply(str(error), failed=True)
    return Reply(f"Wrote it. A friend races you with: minesweeper --race {printable(name.strip())}")


def challenge(record: Record, stored_as: int | None) -> str:
    """What goes with a game's ID."""
    parts = []
    if record.outcome is Outcome.WON:
        assisted = ", assisted" if is_assisted(record) else ""
        parts.append(f"The time to beat is {record.seconds:.3f} seconds{assisted}.")
    if stored_as is not None:
        parts.append(
            f"For a race against your ghost, send what 'minesweeper export {stored_as}' prints."
        )
    return " ".join(
        [*parts, "A friend can play this board with minesweeper --board and this game ID:"]
    )
