"""A record as named fields: what `export` prints, `review` reads and the history stores."""

import json
import math
import sys
from collections.abc import Set
from datetime import date

from minesweeper.formats.json_values import Fields, checked_seconds, checked_square, optional_field
from minesweeper.formats.racing_json import click_fields, parse_ghost, with_clicks
from minesweeper.formats.text import decode, printable, without_fence
from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.game import MOVE_KINDS, Game
from minesweeper.rules.grid import MAX_SIDE, Grid, grid_under
from minesweeper.rules.layout import Layout
from minesweeper.rules.record import ASSISTS, Move, Origin, Outcome, Record
from minesweeper.rules.setup import Setup

FORMAT = 1
MOST_IDLE_MOVES = 30_000  # in a file. They are the slowest to check, and play records none


class GameError(ValueError):
    """A game cannot be read. The message is one line, safe to print."""


def layout_fields(layout: Layout) -> Fields:
    fields: Fields = {"rows": layout.rows()}
    if layout.bonus is not None:
        fields["bonus"] = layout.grid.square(layout.bonus)
    if layout.revealed:
        fields["revealed"] = [layout.grid.square(index) for index in sorted(layout.revealed)]
    return fields


def detail_fields(record: Record) -> Fields:
    """All but the layout and the clicks. A field is left out where it has its usual value."""
    setup, layout = record.setup, record.layout
    optional = {
        "size": layout is None and setup.size,
        "with_bonus": setup.bonus and (layout is None or layout.bonus is None),
        "assists": dict(record.assists),
        "played_on": record.played_on,
        "resumed": record.resumed,
        "stopped_in_view": record.stopped_in_view,
        "from_file": record.origin in (Origin.FILE, Origin.PASTED, Origin.RACE),
        "pasted": record.origin is Origin.PASTED,
        "from_replay": record.origin is Origin.REPLAY,
        "day": record.day,
        "dealt_for": record.dealt_for is not None and setup.grid.square(record.dealt_for),
        "even_start": record.even_start,
        "ghost": record.ghost and record.ghost._asdict(),
        "no_guess": setup.no_guess,
        "difficulty": setup.difficulty != "normal" and setup.difficulty,
        "first_click": setup.first_click != "open" and setup.first_click,
        "seed": setup.seed is not None and [setup.seed, setup.deal],
    }
    fields = {"seconds": record.seconds, "outcome": record.outcome.value}
    return fields | {name: value for name, value in optional.items() if value}


def game_text(record: Record) -> str:
    """One line of JSON."""
    assert record.layout is not None, "only a dealt game can be exported"
    fields = {"format": FORMAT, **layout_fields(record.layout), "moves": record.moves}
    return json.dumps(fields | detail_fields(record) | click_fields(record))


def parse_game(data: bytes, name: str) -> Record:
    """Raises GameError. The whole game is checked before any of it is used."""
    try:
        fields = _load(data)
        if optional_field(fields, "format", FORMAT) != FORMAT:
            raise ValueError(f"this version of Minesweeper reads only format {FORMAT}")
        if "moves" not in fields and not isinstance(fields.get("rows"), list):
            raise ValueError('JSON from another program: ours has "rows" of x and -, and "moves"')
        return record_from_fields(fields, parse_layout(fields), MOST_IDLE_MOVES)
    except ValueError as error:
        raise GameError(printable(f"{name}: {error}")) from None


def _load(data: bytes) -> Fields:
    if not (text := without_fence(decode(data))).strip():
        raise ValueError("the file is empty")
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "more follows the game" if error.msg == "Extra data" else f"not JSON ({error.msg})"
        raise ValueError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError):
        raise ValueError("not a game: it is nested too deeply or has an endless number") from None
    if not isinstance(fields, dict):
        raise ValueError('not a game: expected an object with "rows" and "moves"')
    return fields


def parse_layout(fields: Fields) -> Layout:
    """Raises ValueError."""
    rows = fields.get("rows")
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) for row in rows)):
        raise ValueError('"rows" must be a list of strings of x and -')
    grid = grid_under(rows, "x-")
    mines = {index for index, mark in enumerate("".join(rows)) if mark == "x"}
    bonus = None if fields.get("bonus") is None else _safe(fields["bonus"], grid, mines, '"bonus"')
    if len(squares := optional_field(fields, "revealed", [])) > MAX_SIDE**2:
        raise ValueError('"revealed" has more squares than any board')
    revealed = [_safe(square, grid, mines, 'a square in "revealed"') for square in squares]
    return Layout(grid, mines, bonus, revealed)


def _moves(values: object, grid: Grid) -> tuple[Move, ...]:
    if not isinstance(values, list):
        raise ValueError('"moves" must be a list')
    moves: list[Move] = []
    for number, value in enumerate(cancellable(values), 1):
        move = _move(value, grid, f"move {number}")
        if moves and move.seconds < moves[-1].seconds:
            raise ValueError(f"move {number} is timed before the move that it follows")
        moves.append(move)
    return tuple(moves)


def _move(value: object, grid: Grid, what: str) -> Move:
    if not (isinstance(value, (list, tuple)) and len(value) == 4 and value[1] in MOVE_KINDS):
        raise ValueError(f'{what} must be [seconds, "reveal"|"flag"|"chord", row, column]')
    seconds = checked_seconds(value[0], f"the time of {what}")
    return Move(seconds, sys.intern(value[1]), *checked_square(value[2:], grid, what))


def record_from_fields(
    fields: Fields, layout: Layout | None, most_idle: float = math.inf
) -> Record:
    """Raises ValueError. The outcome comes from the moves: only 'abandoned' is taken on trust.

    The moves are taken out of `fields`, so that a long game is not held twice.
    """
    setup = _setup(fields, layout)
    moves = _moves(fields.pop("moves", None), setup.grid)
    assists = optional_field(fields, "assists", {})
    if not all(name in ASSISTS and type(count) is int for name, count in assists.items()):
        raise ValueError(f'"assists" must give a number of moves for any of {", ".join(ASSISTS)}')
    last = moves[-1].seconds if moves else 0.0
    seconds = (
        last if fields.get("seconds") is None else checked_seconds(fields["seconds"], '"seconds"')
    )
    resumed = optional_field(fields, "resumed", False)
    origin = _origin(fields, setup)
    record = Record(setup, origin, layout, moves, max(seconds, last), assists, resumed)
    record = record._replace(stopped_in_view=optional_field(fields, "stopped_in_view", False))
    record = with_clicks(record._replace(day=_day(fields), ghost=parse_ghost(fields)), fields)
    if layout is None:
        if origin not in (Origin.RANDOM, Origin.SEED) or any(move.kind != "flag" for move in moves):
            raise ValueError("its layout is missing")
        return record
    if (square := fields.get("dealt_for")) is not None:
        record = record._replace(dealt_for=_safe(square, layout.grid, layout.mines, '"dealt_for"'))
        record = record._replace(even_start=optional_field(fields, "even_start", False))
    game = _played(layout, moves, most_idle)
    if optional_field(fields, "played_on", False):
        game.play_on()
    record = record.with_outcome_of(game)
    if not game.over and fields.get("outcome") == Outcome.ABANDONED.value:
        return record._replace(outcome=Outcome.ABANDONED)
    return record


def _played(layout: Layout, moves: tuple[Move, ...], most_idle: float) -> Game:
    game = Game.of(layout)
    idle = 0
    for move in cancellable(moves):
        game.play_on()  # a move after a bonus win means that the player went on
        if not game.apply(move.kind, move.row * layout.grid.columns + move.column):
            idle += 1
            if idle > most_idle:
                raise ValueError(f"more than {most_idle:,} of its moves change nothing")
    return game


def _setup(fields: Fields, layout: Layout | None) -> Setup:
    if layout:
        size = [layout.grid.rows, layout.grid.columns, len(layout.mines)]
    elif len(size := optional_field(fields, "size", [])) != 3:
        raise ValueError("its layout is missing")
    seed = optional_field(fields, "seed", []) or [None, 0]
    if fields.get("seed") and list(map(type, seed)) != [int, int]:
        raise ValueError('"seed" must be [seed, number of the game]')
    setup = Setup(
        bonus=optional_field(fields, "with_bonus", bool(layout and layout.bonus is not None)),
        first_click=optional_field(fields, "first_click", "open"),
        no_guess=optional_field(fields, "no_guess", False),
        seed=seed[0],
        deal=seed[1],
        difficulty=optional_field(fields, "difficulty", "normal"),
    )
    return setup.sized(*size).checked()


def _origin(fields: Fields, setup: Setup) -> Origin:
    if fields.get("ghost") is not None:
        return Origin.RACE
    if optional_field(fields, "from_file", False):
        return Origin.PASTED if optional_field(fields, "pasted", False) else Origin.FILE
    if optional_field(fields, "from_replay", False):
        return Origin.REPLAY
    if _day(fields):
        return Origin.DAILY
    return Origin.RANDOM if setup.seed is None else Origin.SEED


def _day(fields: Fields) -> str | None:
    try:
        text = optional_field(fields, "day", "")
        return date.fromisoformat(text).isoformat() if text else None
    except ValueError:
        raise ValueError('"day" must be a date like 2026-12-25') from None


def _safe(value: object, grid: Grid, mines: Set[int], what: str) -> int:
    if (index := grid.index(*checked_square(value, grid, what))) in mines:
        raise ValueError(f"{what} is a mine")
    return index
