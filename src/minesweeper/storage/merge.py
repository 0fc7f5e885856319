"""Adding games from elsewhere to a history. A game that both have stays one game."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from sqlite3 import Connection
from typing import Any

from minesweeper.rules.cancelling import with_progress
from minesweeper.rules.listing import GameFile, Imported, Listing, listing_of
from minesweeper.rules.record import Eligibility, Origin, Outcome
from minesweeper.storage import tables
from minesweeper.storage.files import Damaged
from minesweeper.storage.tables import MOVES_LOST, StoredGame, stored_form

_NO_DETAILS = "{}"
_SAME_TIME = 0.02  # seconds: one game may come in a format that keeps only hundredths
_SAME_LENGTH = 1.0  # seconds: formats also differ in where they stop the clock


class Twins:
    """Finds a history's own copy of a game from elsewhere, whether shorter, longer or damaged."""

    def __init__(self, db: Connection, spoken_for: Set[object] = frozenset()) -> None:
        """A game whose stamp is `spoken_for` is the twin of the game with that stamp alone."""
        self._db, self._spoken_for = db, spoken_for
        self._games: dict[object, dict[int, Listing]] = defaultdict(dict)
        self.taken: set[int] = set()  # IDs that are not to be found again
        layouts = dict(db.execute("SELECT game, layout FROM layouts"))
        for game in tables.listings(db):
            self.learn(game, layouts.get(game.id))

    def learn(self, game: Listing, layout: str | None) -> None:
        for key in [game.stamp] if game.stamp in self._spoken_for else _keys(game, layout):
            self._games[key][game.id] = game

    def has_equal(self, theirs: StoredGame) -> bool:
        alike = self._games.get(theirs.listing.stamp, {}).values()
        return any(tables.fetch_game(self._db, game).has_the_rows_of(theirs) for game in alike)

    def find(self, theirs: StoredGame) -> StoredGame | None:
        """Raises Damaged if a game that may be the twin is damaged."""
        for key in _keys(theirs.listing, theirs.layout):
            for game in self._games.get(key, {}).values():
                if game.id not in self.taken and _may_be_one_game(game, theirs.listing):
                    ours = tables.fetch_game(self._db, game)
                    if not ours.has_the_rows_of(theirs):
                        ours.check()
                    if is_one_game(ours, theirs):
                        return ours
        return None


def _keys(game: Listing, layout: str | None) -> list[object]:
    """What two copies of a game may share, the surest first. Damage can take any one of them."""
    result = game.seconds and (game.size, game.seconds, game.outcome)
    return [key for key in (game.stamp, game.began, result, _mines(layout)) if key]


def _mines(layout: str | None) -> str:
    """The rows that a layout's JSON begins with."""
    return str(layout or "").partition("]")[0]


def _may_be_one_game(one: Listing, other: Listing) -> bool:
    if one.size != other.size or (one.began and other.began and one.began != other.began):
        return False
    both_final = one.is_final and other.is_final
    return not both_final or abs(one.seconds - other.seconds) <= _SAME_LENGTH


def is_one_game(one: StoredGame, other: StoredGame) -> bool:
    """Two endings of one beginning are two games, since a game never loses an ending."""
    pair = one.listing, other.listing
    if one.listing.stamp == other.listing.stamp and one.has_the_rows_of(other):
        return True
    both_dealt = one.layout and other.layout
    if not _may_be_one_game(*pair) or (both_dealt and _mines(one.layout) != _mines(other.layout)):
        return False
    began_together = all(game.began for game in pair)
    if began_together and not all(game.is_final or game.bonus for game in pair):
        return True
    if not both_dealt:  # a file has lost its stamp, so there the result has to do
        has_no_stamp = any(game.origin is Origin.REPLAY for game in pair)
        has_the_result = _has_the_result(*pair) and (has_no_stamp or began_together)
        return one.listing.stamp == other.listing.stamp or has_the_result
    shorter, longer = sorted((one, other), key=lambda game: len(game.moves))
    if not all(map(_is_one_move, shorter.moves, longer.moves)):
        return False
    is_as_long = len(shorter.moves) == len(longer.moves)
    return began_together or is_as_long or _was_played_on(shorter, longer)


def _has_the_result(one: Listing, other: Listing) -> bool:
    return one.outcome is other.outcome and abs(one.seconds - other.seconds) <= _SAME_TIME


def _is_one_move(one: Sequence[Any], other: Sequence[Any]) -> bool:
    (seconds, *move), (other_seconds, *other_move) = one, other
    return move == other_move and abs(seconds - other_seconds) <= _SAME_TIME


def _was_played_on(shorter: StoredGame, longer: StoredGame) -> bool:
    """For games that do not say when they began. A new try at one board starts alike, too."""
    before, after = shorter.record(), longer.record()
    was_rebuilt = shorter.listing.may_be_rebuilt or longer.listing.may_be_rebuilt
    went_on = after.resumed or shorter.listing.bonus or was_rebuilt
    return went_on and before.assists.keys() <= after.assists.keys()


def _how_far(game: Listing) -> tuple[object, ...]:
    """Of two copies of one game, the one with the greater value is kept."""
    seconds = 0 if game.is_final else round(game.seconds, 1)
    is_own, is_given_up = game.origin is not Origin.REPLAY, game.outcome is Outcome.ABANDONED
    return game.is_final, game.bonus, seconds, is_own, is_given_up


def _joined(ours: StoredGame, theirs: StoredGame, is_our_copy: bool = False) -> StoredGame:
    """The copy that went further, with whatever only the other still has, under our ID."""
    here, there = _how_far(ours.listing), _how_far(theirs.listing)
    # A copy of this same history knows what a rescue had to guess.
    is_theirs = there > here or (there == here and is_our_copy and ours.listing.may_be_rebuilt)
    best, other = (theirs, ours) if is_theirs else (ours, theirs)
    if _has_the_result(best.listing, other.listing):
        if _wholeness(other) > _wholeness(best):
            best = other._replace(listing=best.listing._replace(forgotten=False))
        elif len(other.moves) == len(best.moves):
            best = best._replace(clicks=best.clicks or other.clicks)
    return best.with_id(ours.listing.id)


def _wholeness(game: StoredGame) -> tuple[int, bool]:
    return len(game.moves), game.details not in (MOVES_LOST, _NO_DETAILS)


def readable_part(game: StoredGame) -> StoredGame | None:
    """The game without its damaged parts. An unfinished one cannot do without its details."""
    parts = [game, game._replace(clicks=None)]
    if not game.listing.outcome.unfinished:
        parts += [part._replace(details=_NO_DETAILS) for part in parts]
    for part in parts:
        try:
            part.record()
        except Damaged:
            continue
        return part
    return StoredGame(game.listing, MOVES_LOST) if game.listing.has_ended else None


def replace_game(db: Connection, game: StoredGame) -> StoredGame:
    """It is graded again. Its older grading and the progress on its mistakes stand meanwhile."""
    game = tables.write_game(db, game)
    regrade = "UPDATE games SET graded = 1 WHERE id = ? AND id IN (SELECT game FROM gradings)"
    db.execute(regrade, [game.listing.id])
    return game


def add_files(db: Connection, files: list[GameFile]) -> Imported:
    twins, counts = Twins(db), Counter[str]()
    for file in files:
        game = _as_imported(file)
        if ours := twins.find(game):
            game = _joined(ours, game if ours.listing.imported else _as_own(file, ours.listing))
        counts[_change(ours, game)] += 1
        if game != ours:
            game = replace_game(db, game)
            twins.learn(game.listing, game.layout)
    return Imported(**counts)


def _change(before: StoredGame | None, after: StoredGame) -> str:
    """The field of Imported that counts it."""
    return "added" if before is None else "already_there" if before == after else "completed"


def _as_imported(file: GameFile) -> StoredGame:
    """It can never be continued, sets no record, and is no try at a daily board."""
    record = file.record
    outcome = Outcome.ABANDONED if record.outcome.unfinished else record.outcome
    record = record._replace(origin=Origin.REPLAY, outcome=outcome, day=None, ghost=None)
    listing = listing_of(record, Eligibility(False, False, file.eligibility.assisted), file.date)
    return stored_form(listing._replace(imported=True), record)


def _as_own(file: GameFile, ours: Listing) -> StoredGame:
    """The export of a game that was begun here."""
    listing = listing_of(file.record, file.eligibility, file.date)
    return stored_form(listing._replace(played_day=ours.played_day, began=ours.began), file.record)


def merge(db: Connection, other: Connection, is_our_copy: bool = False) -> Imported:
    """Add all of the other history. From our own copy, a game keeps its ID if that is free."""
    their_games = tables.listings(other)
    twins = Twins(db, spoken_for={game.stamp for game in their_games})
    kept, moved = {game.id: game for game in tables.listings(db)}, []
    counts = Counter[str]()
    for game in with_progress(their_games, "Merging games"):
        theirs = tables.fetch_game(other, game)
        # Replaying a game is slow, so one that is here just as it is there is not checked.
        if not twins.has_equal(theirs):
            if (readable := readable_part(theirs)) is None:
                continue
            theirs = readable
        if (ours := twins.find(theirs)) is None:
            is_free = is_our_copy and not tables.listing_with_id(db, game.id)
            joined = tables.write_game(db, theirs.with_id(game.id if is_free else 0))
            grader = _grader_of(other, game.id), joined.listing.id
            db.execute("UPDATE games SET graded = ? WHERE id = ?", grader)
            _copy_rows(db, other, "gradings", game.id, joined.listing.id)
        elif (joined := _joined(ours, theirs, is_our_copy)) != ours:
            replace_game(db, joined)
        here = joined.listing.id
        twins.taken.add(here)
        if ours is None or joined.listing.stamp != ours.listing.stamp:
            kept.pop(here, None)
            moved.append(joined.listing)
        counts[_change(ours, joined)] += 0 if game.forgotten else 1
        # A newer grader here may have found that one of them was no mistake.
        if joined.moves == theirs.moves and _grader_of(db, here) <= _grader_of(other, game.id):
            _copy_rows(db, other, "mistakes", game.id, here)
    if moved:  # streaks go by the order of games: each history keeps its own, and time joins them
        in_order = heapq.merge(kept.values(), moved, key=lambda game: game.updated)
        places = [(place, game.id) for place, game in enumerate(in_order, 1)]
        db.executemany("UPDATE games SET sequence = ? WHERE id = ?", places)
    _merge_learning(db, other)
    return Imported(**counts)


def _grader_of(db: Connection, game: int) -> int:
    """Its version; 0 for a game that is not graded."""
    version: int = db.execute("SELECT graded FROM games WHERE id = ?", [game]).fetchone()[0]
    return version


def _copy_rows(db: Connection, other: Connection, table: str, there: int, here: int) -> None:
    """A game's rows, under its ID here. A mistake that is here already keeps its own progress."""
    rows = other.execute(f"SELECT * FROM {table} WHERE game = ?", [there])
    names = [name for name, *_ in rows.description]
    insert = f"INSERT OR IGNORE INTO {table} VALUES (:{', :'.join(names)})"
    db.executemany(insert, (dict(zip(names, row), game=here) for row in rows))


def _merge_learning(db: Connection, other: Connection) -> None:
    """The answers in lessons, the achievements, and the start screen's choices if none are here."""
    answers = "SELECT lesson, solved, seconds FROM attempts ORDER BY rowid"
    known = Counter(db.execute(answers))
    for answer in other.execute(answers):
        known[answer] -= 1
        if known[answer] < 0:
            db.execute("INSERT INTO attempts VALUES (?, ?, ?)", answer)
    for name, score in other.execute("SELECT name, score FROM achievements"):
        tables.write_achievement(db, name, score)
    choices = other.execute("SELECT name, value FROM choices")
    db.executemany("INSERT OR IGNORE INTO choices VALUES (?, ?)", choices)
