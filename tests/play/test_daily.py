import subprocess
import sys
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from minesweeper.play.daily import daily_record, streak
from minesweeper.play.ending import result_line
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Move, Origin, Outcome
from support.boards import layout_of

TODAY = date(2027, 1, 1)


def tried(days_ago, outcome="won", late=0, **fields):
    day = TODAY - timedelta(days_ago)
    known = {"outcome": Outcome(outcome), "day": str(day), "played_day": str(day + timedelta(late))}
    return Listing(**dict.fromkeys(Listing._fields, False) | known | fields)


def history(*games):
    listed = [game._replace(id=place, updated=place) for place, game in enumerate(games, 1)]
    return SimpleNamespace(today=lambda: TODAY, daily_games=lambda: listed)


def test_a_daily_game_is_dealt_and_not_begun():
    record = daily_record(TODAY)
    assert (record.origin, record.day, record.moves) == (Origin.DAILY, "2027-01-01", ())
    assert record.setup.size == (16, 16, 40)
    assert (record.setup.no_guess, record.setup.bonus) == (True, False)
    assert (chr(record.layout.solution[record.dealt_for]), record.layout.revealed) == ("0", set())


@pytest.mark.parametrize(
    ("games", "days"),
    [
        ([], 0),
        ([tried(2), tried(1), tried(0)], 3),
        ([tried(2), tried(1)], 2),  # today is still open
        ([tried(3), tried(2)], 0),
        ([tried(3), tried(1), tried(0)], 2),
        ([tried(1), tried(0, "lost"), tried(0)], 0),
        ([tried(1), tried(0, "abandoned"), tried(0)], 0),
        ([tried(1), tried(0), tried(0, "lost")], 2),
        ([tried(1, assisted=True), tried(1), tried(0)], 1),
        ([tried(2), tried(0), tried(1, late=1)], 1),
        ([tried(1, imported=True), tried(0, "lost", imported=True), tried(0)], 1),
        ([tried(0, "lost", day=None), tried(0)], 1),
        ([tried(1), tried(0, "ready")], 1),
        ([tried(1), tried(0, "running")], 1),
        ([tried(1), tried(0, "running", assisted=True)], 0),
        ([tried(3), tried(2), tried(1, "running")], 2),  # it can still be won
        ([tried(3), tried(2), tried(1, "running", late=1)], 0),
        ([tried(2), tried(1, "running"), tried(0)], 1),  # no more is promised than is won
        ([tried(1), tried(0, "lost", began=9), tried(0, began=8)], 2),  # on two computers
        ([tried(1), tried(0, "lost", late=1), tried(0)], 2),  # practice, in another time zone
    ],
)
def test_the_streak_counts_first_tries_won_on_their_day(games, days):
    assert streak(history(*games)) == days


def test_the_line_for_friends_has_the_mistakes_of_the_review():
    record = daily_record(TODAY)._replace(outcome=Outcome.WON, seconds=83.42)
    opening = "Minesweeper daily 2027-01-01 (normal): "
    assert result_line(record, True) == opening + "won in 83.4 seconds, no mistakes"
    moves = Move(0, "reveal", 0, 2), Move(1, "flag", 2, 2), Move(2, "reveal", 0, 0)
    lost = record._replace(layout=layout_of(["x--", "---", "--x"]), moves=moves)
    lost = lost._replace(outcome=Outcome.LOST, assists={"hint": 3})
    assert result_line(lost, False).endswith(
        "lost after 83.4 seconds, 1 mistake, assisted, practice"
    )


def test_the_streak_needs_neither_the_solver_nor_the_coach():
    script = "import sys, minesweeper.play.daily; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"minesweeper.solver", "minesweeper.coach", "random"} & set(loaded)
