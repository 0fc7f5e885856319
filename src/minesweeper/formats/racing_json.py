"""The fields of a game that racing needs: its wasted clicks, and the ghost that it ran against."""

from minesweeper.formats.json_values import Fields, checked_seconds, checked_square, optional_field
from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.game import MOVE_KINDS
from minesweeper.rules.record import Ghost, Record, Wasted

_A_CLICK = '[moves before it, seconds, "reveal"|"flag"|"chord", [row, column] or null]'


def click_fields(record: Record) -> Fields:
    """An empty list says that none was wasted. Without one, the clicks were not counted."""
    if record.wasted is None:
        return {}
    return {"wasted": record.wasted} | (
        {"unclicked": sorted(record.unclicked)} if record.unclicked else {}
    )


def with_clicks(record: Record, fields: Fields) -> Record:
    """Raises ValueError."""
    if fields.get("wasted") is None:
        return record
    wasted: list[Wasted] = []
    for number, value in enumerate(cancellable(optional_field(fields, "wasted", [])), 1):
        what = f"wasted click {number}"
        if not (isinstance(value, list) and len(value) == 4 and value[2] in MOVE_KINDS):
            raise ValueError(f"{what} must be {_A_CLICK}")
        after, seconds, kind, square = value
        earliest = wasted[-1].after if wasted else 0
        if type(after) is not int or not earliest <= after <= len(record.moves):
            raise ValueError(f"{what} must come after {earliest} to {len(record.moves)} moves")
        square = None if square is None else checked_square(square, record.setup.grid, what)
        wasted.append(Wasted(after, checked_seconds(seconds, f"the time of {what}"), kind, square))
    unclicked = optional_field(fields, "unclicked", [])
    flags = {number for number, move in enumerate(record.moves) if move.kind == "flag"}
    if not all(type(number) is int and number in flags for number in unclicked):
        raise ValueError('"unclicked" must list flag moves by their places, from 0')
    return record._replace(wasted=tuple(wasted), unclicked=frozenset(unclicked))


def parse_ghost(fields: Fields) -> Ghost | None:
    """Raises ValueError."""
    if fields.get("ghost") is None:
        return None
    ghost, progress = optional_field(fields, "ghost", {}), []
    for step in optional_field(ghost, "progress", []):
        if not (isinstance(step, list) and len(step) == 2 and type(step[1]) is int):
            raise ValueError("a step of the ghost must be [seconds, 3BV solved]")
        progress.append((checked_seconds(step[0], "the time of a step of the ghost"), step[1]))
    seconds = checked_seconds(ghost.get("seconds"), "the ghost's time")
    return Ghost(seconds, optional_field(ghost, "cleared", False), tuple(progress))
