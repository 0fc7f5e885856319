"""Any game file: one of our exports, or another program's replay."""

from minesweeper.formats.game_json import GameError, parse_game
from minesweeper.formats.kinds import Kind, kind_of
from minesweeper.formats.replays import avf, evf, rawvf, rmv
from minesweeper.formats.replays.mouse import record_from_recording
from minesweeper.formats.text import decode, printable
from minesweeper.rules.record import Record

MAX_BYTES = 8_000_000

_READERS = {Kind.AVF: avf.read, Kind.RMV: rmv.read, Kind.EVF: evf.read, Kind.RAWVF: rawvf.read}
_REFUSALS = {
    Kind.MVF: "an MVF replay (Minesweeper Clone), which cannot be read; convert it to RAWVF",
    Kind.EVF_SET: "an EVFS set of games, which cannot be read; save each game as an EVF",
    Kind.TATHAM_SAVE: "a save of Simon Tatham's puzzles, which cannot be read; use its game ID",
    Kind.MBF: "an MBF board, which has no moves; play it with --board",
    Kind.OTHER: "not a game: it is neither our JSON nor an AVF, RMV, EVF or RAWVF replay",
}


def read_game(data: bytes, name: str) -> Record:
    """Raises GameError. The content tells the format: the name is only for the message."""
    if len(data) > MAX_BYTES:
        raise _error(name, "larger than 8 MB, which is too large for a game")
    kind = kind_of(data)
    if kind is Kind.JSON or (kind is Kind.OTHER and _may_be_damaged_json(data)):
        return parse_game(data, name)
    if kind in _REFUSALS:
        raise _error(name, _REFUSALS[kind])
    try:
        return record_from_recording(_READERS[kind](data))
    except ValueError as error:
        # An MVR has no signature, and starts as an EVF does.
        aside = " (an MVR of Minesweeper X looks alike, and cannot be read)"
        raise _error(name, f"{kind.value}: {error}{aside if kind is Kind.EVF else ''}") from None


def is_plainly_no_game(data: bytes) -> bool:
    """A note, a picture or a board; not a game that is damaged, or in a format that we lack."""
    kind = kind_of(data)
    if kind in (Kind.JSON, Kind.OTHER):
        text = decode(data)
        starts_as_ours = "".join(text[:100].split()).startswith('{"format"')
        return bool(text.strip()) and '"moves"' not in text and not starts_as_ours
    return kind in (Kind.MBF, Kind.TATHAM_SAVE)


def _may_be_damaged_json(data: bytes) -> bool:
    text = decode(data)
    return text.lstrip()[:1] in ("", "{", "[") or '"rows"' in text


def _error(name: str, cause: str) -> GameError:
    return GameError(printable(f"{name}: {cause}"))
