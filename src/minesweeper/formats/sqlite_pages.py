"""The rows in an SQLite file, read from its pages without SQLite, for when the file is damaged.

No header, table of contents or root page is needed. Pages must have SQLite's usual size.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from minesweeper.rules.cancelling import with_progress

Row = list[Any]

_PAGE = 4096  # bytes
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # a page's first byte
_MOST_ON_A_PAGE, _LEAST_ON_A_PAGE = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23  # of a row's bytes
_NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # in bytes, by a value's type
_NULL, _FLOAT, _ZERO, _ONE, _FIRST_TEXT = 0, 7, 8, 9, 12


def rows_in_pages(data: bytes) -> Iterator[tuple[int | None, Row]]:
    """Of all tables and indexes, in no order. Each comes with its ID, where it has one."""
    free = _free_pages(data)
    for start in with_progress(range(_PAGE, len(data), _PAGE), "Reading pages"):
        if start not in free:
            yield from _rows_on_page(data, start)


def _free_pages(data: bytes) -> set[int]:
    """Where they start. They may hold deleted rows. A list that does not add up is not trusted."""
    free: set[int] = set()
    trunk = _page_named_at(data, 32)
    while 0 < trunk < len(data) and trunk not in free:
        count = min(_number(data, trunk + 4, 4), _PAGE // 4)
        free |= {trunk, *(_page_named_at(data, trunk + 8 + 4 * place) for place in range(count))}
        trunk = _page_named_at(data, trunk)
    return free if len(free) == _number(data, 36, 4) else set()


def _rows_on_page(data: bytes, start: int) -> Iterator[tuple[int | None, Row]]:
    if (kind := data[start]) not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
        return
    pointers = start + (12 if kind == _INDEX_BRANCH else 8)
    for number in range(min(_number(data, start + 3, 2), _PAGE // 4)):
        with suppress(IndexError, struct.error):
            place = start + _number(data, pointers + 2 * number, 2)
            size, place = _varint(data, place + 4 if kind == _INDEX_BRANCH else place)
            rowid, place = _varint(data, place) if kind == _TABLE_LEAF else (None, place)
            if size < len(data) and (rowid or 0) < 2**63:
                yield rowid, _values(_payload(data, place, size))


def _payload(data: bytes, place: int, size: int) -> bytes:
    """A row that is too long for its page goes on in a chain of other pages."""
    if size <= _MOST_ON_A_PAGE:
        return data[place : place + size]
    here = _LEAST_ON_A_PAGE + (size - _LEAST_ON_A_PAGE) % (_PAGE - 4)
    here = here if here <= _MOST_ON_A_PAGE else _LEAST_ON_A_PAGE
    parts, link = [data[place : place + here]], place + here
    for _ in range(here, size, _PAGE - 4):
        if (link := _page_named_at(data, link)) <= 0:
            break
        parts.append(data[link + 4 : link + _PAGE])
    return b"".join(parts)[:size].ljust(size, b"\0")


def _values(payload: bytes) -> Row:
    """A header gives the type of each value, and the values follow it."""
    end_of_header, place = _varint(payload, 0)
    row: Row = []
    start = end_of_header
    while place < end_of_header:
        kind, place = _varint(payload, place)
        size = (kind - _FIRST_TEXT) // 2 if kind >= _FIRST_TEXT else _NUMBER_SIZES[kind]
        value, start = payload[start : start + size], start + size
        if kind >= _FIRST_TEXT:
            row.append(value.decode(errors="replace"))
        elif kind == _FLOAT:
            row.append(struct.unpack(">d", value)[0])
        elif kind in (_NULL, _ZERO, _ONE):
            row.append(None if kind == _NULL else kind - _ZERO)
        else:
            row.append(int.from_bytes(value, "big", signed=True))
    return row if start == len(payload) else []


def _varint(data: bytes, place: int) -> tuple[int, int]:
    """The number, and the place after it. Each byte gives seven bits, and says if more follow."""
    value = 0
    for byte in data[place : place + 8]:
        value, place = value << 7 | byte & 0x7F, place + 1
        if byte < 0x80:
            return value, place
    return value << 8 | data[place], place + 1


def _number(data: bytes, place: int, size: int) -> int:
    return int.from_bytes(data[place : place + size], "big")


def _page_named_at(data: bytes, place: int) -> int:
    """Where it starts. Pages are numbered from 1, and 0 names none."""
    return (_number(data, place, 4) - 1) * _PAGE
