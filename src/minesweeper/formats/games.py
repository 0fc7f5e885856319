"""Any game file: one of our exports, or another program's replay."""

from minesweeper.formats.game_json import MAX_BYTES, GameError, parse_game
from minesweeper.rules.record import Record

__all__ = ["MAX_BYTES", "GameError", "read_game"]


def read_game(data: bytes, name: str) -> Record:
    """Raises GameError. The name is only for its message."""
    return parse_game(data, name)
