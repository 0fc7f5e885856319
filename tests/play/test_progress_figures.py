import csv
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper.course.work_on import _slow_pattern
from minesweeper.play.chart import Plot, Series
from minesweeper.play.progress import TIME, Standing
from minesweeper.rules.learning import TimeSpent
from minesweeper.storage.history import History
from minesweeper.storage.rescue import _salvage
from support.improving import improving_games, made_up_game, store_over_days
from support.studying import DAY, blunder, execute, game, game_fields, store, wall_clock

ROW = ["--x-x"]
GUESSING = ["x-------x--"]


@pytest.fixture
def history(home):
    with closing(History(str(home), wall_clock())) as history:
        yield history


def win(seconds, **more):
    return game(ROW, (0, 0), (0, 3), pace=seconds, **more)


def progress(run):
    return json.loads(run("stats", "--json", "--grade").out)["progress"]


def test_the_mean_of_twelve_wins_is_compared_with_a_month_before(history, run):
    for day in range(50):
        history.now.now += DAY
        store(history, win(100 - day))
    (size,) = progress(run)
    moved = {"by": -30, "days": 30, "games": 30}
    assert size["seconds"] == {"best": 51, "mean": 56.5, "games": 12, "moved": moved}
    assert (size["next_round_time"], size["win_rate"]["mean"]) == (50, 1)
    assert size["three_bv_per_second"]["best"] == 2 / 51
    assert sum(each["seconds"] for each in size["time"]) == 56.5
    text = run("stats").out
    assert "Best 51.000 s  12-win mean 56.5 s, down 30.0 s in 30 days  Next goal 50 s" in text
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 78
    spoken = run("stats", "--spoken").out
    assert "Your last 12 wins took 56.5 seconds on average, down 30.0 seconds in 30 days." in spoken
    assert len(spoken.split()) < 70


@pytest.mark.parametrize(
    ("best", "next_round"),
    [(96.41, 90), (90, 80), (35.2, 35), (7, 6), (1.25, 1.2), (0.1, None), (700, 660)],
)
def test_the_next_round_time_is_under_the_best(best, next_round):
    assert Standing(TIME, best, best, 1, None).next_round == next_round


def test_the_latest_size_comes_first_and_imports_and_assists_stay_apart(history, run, tmp_path):
    store(history, win(9), blunder(6), win(1, assists={"hint": 0}))
    (tmp_path / "theirs").write_text(json.dumps(game_fields(ROW, (0, 0), (0, 3), pace=2)))
    run("import", "theirs")
    sizes = [(each["columns"], each["source"], each["seconds"]) for each in progress(run)]
    assert [(*size[:2], size[2] and size[2]["best"]) for size in sizes] == [
        (5, "imported", 2),
        (6, "own", None),
        (5, "own", 9),
    ]


@pytest.mark.parametrize(
    ("lost", "others", "lesson"),
    [(1, 39, None), (1, 9, None), (2, 39, None), (2, 38, "guessing"), (9, 0, None)],
)
def test_a_kind_of_mistake_is_named_only_on_evidence(history, run, lost, others, lesson):
    poor, unlucky = game(GUESSING, (0, 1), (0, 0), pace=2), game(GUESSING, (0, 0))
    store(history, *[unlucky] * others, *[poor] * lost)
    (size,) = progress(run)
    assert (size["work_on"]["lesson"], size["endings"]["poor guess"]) == (lesson, lost)
    assert ("Nothing stands out" in run("stats").out) == (not lesson and others > 0)


def test_a_cured_habit_is_not_named(history, run):
    store(history, *[game(GUESSING, (0, 1), (0, 0), pace=2)] * 8, *[game(GUESSING, (0, 0))] * 12)
    assert progress(run)[0]["work_on"]["lesson"] is None


def test_a_rescue_keeps_where_the_time_went(history, run):
    store(history, win(2))
    progress(run)
    with closing(sqlite3.connect(":memory:")) as db:
        _salvage(Path(history.path).read_bytes(), db)
        assert db.execute("SELECT time FROM gradings").fetchall() == [('[["guesses", 1, 2.0]]',)]


@pytest.mark.parametrize(("thinking", "is_named"), [(12, True), (0.5, False)])
def test_otherwise_the_pattern_with_the_most_seconds_to_gain(home, run, thinking, is_named):
    games = [made_up_game(seed, slips=0, thinking=thinking) for seed in range(14)]
    store_over_days(home, games, days=1)
    assert progress(run)[0]["work_on"]["lesson"] == ("1-1-drill" if is_named else None)


def test_one_interruption_names_no_pattern():
    def spent(chain):
        return [
            TimeSpent("one-clue", 100, 50),
            TimeSpent("chain", 2, chain),
            TimeSpent("1-2", 4, 6),
        ]

    advice = _slow_pattern([spent(900), *[spent(1)] * 11])
    assert (advice.lesson, "4.0 s a game" in advice.words) == ("1-2-drill", True)


def test_the_spreadsheet_has_a_graded_row_for_each_game(history, run):
    store(history, *[win(2.5, wasted=[])] * 60, blunder())
    rows = list(csv.DictReader(io.StringIO(run("stats", "--games", "--csv").out)))
    names = "id", "date", "columns", "result", "seconds", "3bv", "clicks", "efficiency", "mistakes"
    assert [[row[name] for name in names] for row in (rows[0], rows[-1])] == [
        ["1", "2026-03-09 12:00", "5", "won", "2.5", "2", "2", "1.0", "0"],
        ["61", "2026-03-09 12:00", "5", "lost", "1.0", "2", "", "", "1"],
    ]
    assert run("stats", "--csv", "--json").code == 2


@pytest.mark.parametrize("text", ["", "7", "[[1, 2, 3]]", '[["\\u001b", 1, 1]]', '[["a", 1, NaN]]'])
def test_a_games_damaged_time_is_passed_over(history, run, text):
    store(history, win(2), win(4))
    progress(run)
    execute(history.path, "UPDATE gradings SET time = ? WHERE game = 1", text)
    assert sum(each["seconds"] for each in progress(run)[0]["time"]) == 4


def test_every_count_of_mistakes_agrees(home, run):
    store_over_days(home, improving_games(12, "beginner", slips=0.9), days=1, graded=False)
    rows = list(csv.DictReader(io.StringIO(run("stats", "--csv").out)))
    for row in rows:
        moves = json.loads(run("review", row["id"], "--json").out)["moves"]
        assert int(row["mistakes"]) == sum(move["mistake"] for move in moves)
        assert moves[-1]["mistake"] == (row["ending"] not in ("won", "bad luck"))
    assert {row["mistakes"] for row in rows} > {"0"}


def drawn(values, width=12, height=5):
    series = Series([None] * len(values), values, [20] * len(values), values.index(min(values)))
    plot = Plot(series, width, height, only_ascii=True)
    marks = {at: cell.mark for at, cell in plot.cells.items()}
    return plot, ["".join(marks.get((y, x), " ") for x in range(width)) for y in range(height)]


def test_each_dot_stands_on_the_line_of_its_value():
    plot, lines = drawn([40, 30, 20, 30])
    assert plot.labels == {0: 40, 2: 30, 4: 20}
    assert [line.rstrip() for line in lines] == ["o", "", " o o", "", "--*-"]


def test_a_game_that_was_left_lying_does_not_flatten_the_chart():
    values = [30 + number % 9 for number in range(100)]
    series = Series([None] * 101, [*values, 5000], [35] * 101, 0)
    plot = Plot(series, 50, 9, only_ascii=True)
    assert max(plot.labels.values()) < 50
    assert plot.cells[0, 49] == ("beyond", "^", 100)
