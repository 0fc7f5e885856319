"""Telling what a file is by its content. Passing a test only picks the reader."""

import re
from enum import Enum

from minesweeper.formats.exchange import mbf
from minesweeper.formats.replays import avf, rawvf
from minesweeper.formats.text import decode, without_fence


class Kind(Enum):
    """The value is the name in a message."""

    JSON = "exported game"
    AVF = "AVF replay"
    RMV = "RMV replay"
    EVF = "EVF replay"
    EVF_SET = "EVFS set"
    RAWVF = "RAWVF replay"
    MVF = "MVF replay"
    TATHAM_SAVE = "Tatham save"
    MBF = "MBF board"
    OTHER = "text"


_OLD_MVF_STARTS = (b"\x08\x08\x00\x0a", b"\x10\x10\x00\x28", b"\x1e\x10\x00\x63")
_NEWEST_EVF = 4
_EVF_SET = re.compile(rb"\0\0.[^\0]*\0\0...[\3\4]", re.DOTALL)  # a name, a length, and an EVF
_OBJECT = re.compile(r'\s*\{\s*(?:["}]|\Z)')  # a board's title may be in braces too


def kind_of(data: bytes) -> Kind:
    """The order matters: an MBF starts as an old MVF does, and a narrow one as an EVF."""
    if data.startswith(b"*rmv"):
        return Kind.RMV
    if data.startswith(b"\x11Minesweeper Clone"):
        return Kind.MVF
    if data.startswith(b"SAVEFILE:41:Simon Tatham's"):
        return Kind.TATHAM_SAVE
    if mbf.is_mbf(data):
        return Kind.MBF
    # One that was cut short has lost its checksum, and is still no EVF.
    if avf.has_stamp(data) and (b"cs=" in data or data[0] > _NEWEST_EVF):
        return Kind.AVF
    if data.startswith(_OLD_MVF_STARTS):
        # A replay has events after its mines, so this is a board that is damaged.
        return Kind.MBF if len(data) <= mbf.expected_length(data) else Kind.MVF
    text = decode(data)
    # UTF-16 without a mark can start with a zero too, but decodes to text that has none.
    if data and data[0] <= _NEWEST_EVF and (data[0] or "\0" in text or "\ufffd" in text):
        return Kind.EVF_SET if _EVF_SET.match(data) else Kind.EVF
    if _OBJECT.match(without_fence(text)):
        return Kind.JSON
    if rawvf.has_header(text):
        return Kind.RAWVF
    return Kind.MBF if len(data) == mbf.expected_length(data) and "\0" in text else Kind.OTHER
