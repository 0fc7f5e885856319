"""Metasweeper's `.board`: its keys, and then a `[real]` layout, the player's `[view]`, or both."""

import re

from minesweeper.formats.board import Board, board_error, check_total, flags_in
from minesweeper.formats.text import quoted, split_lines, whole_number
from minesweeper.rules.grid import checked_grid
from minesweeper.rules.words import plural

_SECTION = re.compile(r"\s*\[(real|view)\]\s*", re.IGNORECASE)
_MARKS = {"real": "*012345678", "view": "UF012345678"}


def is_metasweeper_board(text: str) -> bool:
    return "columns:" in text.lower() and any(map(_SECTION.fullmatch, split_lines(text)))


def parse_metasweeper_board(text: str, name: str) -> Board:
    """Raises BoardError."""
    keys: dict[str, str] = {}
    sections: dict[str, list[str]] = {}
    section = None
    try:
        for line in map(str.strip, split_lines(text)):
            if heading := _SECTION.fullmatch(line):
                if (section := heading[1].lower()) in sections:
                    raise ValueError("it holds more than one board")
                sections[section] = []
            elif ":" in line and not line.startswith("#"):
                key, _, value = line.partition(":")
                keys[key.strip().lower()] = value
            elif section and line and not line.startswith("#"):
                sections[section].append(line)
        rows, columns, mines = (_number(keys, key) for key in ("rows", "columns", "mines"))
        _check(sections, rows, columns, mines)
    except ValueError as error:
        raise board_error(name, f"Metasweeper board: {error}") from None
    view = [re.sub("[UF]", "-", row) for row in sections.get("view", [])]
    flags = flags_in(sections.get("view", []), "F")
    if "real" not in sections:
        return Board(name, view, total=mines, flags=flags)
    layout = [re.sub("[0-8]", "-", row).replace("*", "x") for row in sections["real"]]
    return Board(name, layout, flags=flags, view=view)


def _number(keys: dict[str, str], key: str) -> int:
    if (number := whole_number(keys.get(key, ""))) is None or number < 0:
        raise ValueError(f"it needs a line like '{key}: 9'")
    return number


def _check(sections: dict[str, list[str]], rows: int, columns: int, mines: int) -> None:
    check_total(checked_grid(rows, columns), mines)
    for section, lines in sections.items():
        if stray := "".join(lines).strip(_MARKS[section]):
            raise ValueError(f"{quoted(stray[0])} does not belong in its [{section}]")
        if [len(line) for line in lines] != [columns] * rows:
            raise ValueError(f"its [{section}] is not {plural(rows, 'row')} of {columns}")
    if "real" in sections and (shown := "".join(sections["real"]).count("*")) != mines:
        raise ValueError(f"it says {plural(mines, 'mine')}, but its [real] has {shown}")
