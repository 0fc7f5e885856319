"""Boiling the review of a game down to what is kept of it. It needs no history, so that it can
run in the background."""

from hashlib import sha256

from minesweeper.coach.grading.grades import Grade, cause_of_loss, is_a_blind_opening
from minesweeper.coach.grading.review import grade_moves
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.learning import Grading, Mistake
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import replay
from minesweeper.rules.position import Position
from minesweeper.rules.record import Outcome, Record

MOST_TO_PRACTISE = 3  # of one game, so that a reckless one does not bury the rest

_SHOWING_THE_MINES = ("mines", "written", "review")


def grade_game(record: Record) -> Grading:
    """The mistakes to practise have no game's ID yet."""
    assert record.layout is not None, "a game that has ended was dealt"
    grades = {move: grade for move, grade in enumerate(grade_moves(record)) if grade}
    # A loss is the last move that did anything. Only a first reveal has no grade.
    fatal = max(grades, default=None) if record.outcome is Outcome.LOST else None
    blind = [move for move, grade in grades.items() if is_a_blind_opening(record, move, grade)]
    mistakes = [
        move
        for move, grade in grades.items()
        if grade.is_mistake
        and move not in blind
        and (move == fatal or not _knew_the_mines(record, move))
    ]
    worst = sorted(mistakes, key=lambda move: (move != fatal, -grades[move].odds))
    worst = worst[:MOST_TO_PRACTISE]

    game, keys = Game.of(record.layout), {}
    for number, _ in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if number in worst:
            keys[number] = _key(game.as_position())

    lost = record.outcome is Outcome.LOST and not record.won
    fatal_grade = None if fatal is None or fatal in blind else grades[fatal]
    return Grading(
        cause=cause_of_loss(fatal_grade) if lost else None,
        mistakes=mistakes,
        measures=measure(record, game),
        to_practise=tuple(
            _mistake(keys[move], move, grades[move], move == fatal) for move in worst
        ),
    )


def _knew_the_mines(record: Record, move: int) -> bool:
    """Then a safe reveal was no guess, whatever the clues said."""
    return any(
        record.assists[name] <= move for name in _SHOWING_THE_MINES if name in record.assists
    )


def _mistake(key: int, move: int, grade: Grade, fatal: bool) -> Mistake:
    return Mistake(key, 0, move, grade.label, grade.pattern, fatal, grade.odds)


def _key(position: Position) -> int:
    text = f"{position.grid.columns} {position.mines} {position.marks}"
    return int.from_bytes(sha256(text.encode()).digest()[:7], "big")  # fits SQLite's integers
