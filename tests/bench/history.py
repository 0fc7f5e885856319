"""What a long history costs the start screen and the progress, and how fast games come in.

Keys and whole screens are timed by the clock, and the rest in CPU time.
"""

import contextlib
import io
import itertools
import os
import sqlite3
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bench.common import heading, milliseconds, report
from minesweeper.cli.history import run_import
from minesweeper.course.progress import CourseProgress
from minesweeper.dealer.deal import deal
from minesweeper.formats.game_json import game_text
from minesweeper.play.grading import GRADER_VERSION, grade_game
from minesweeper.play.jobs import POLL
from minesweeper.play.running_game import eligibility_of
from minesweeper.rules.game import Game
from minesweeper.rules.learning import Answer
from minesweeper.rules.record import Move, Origin, Record
from minesweeper.rules.setup import Setup
from minesweeper.solver.frontier import Frontier
from minesweeper.storage.game_saver import GameSaver
from minesweeper.storage.history import History
from support.fake_terminal import Player
from support.improving import improving_games, store_over_days
from support.studying import controller_of, execute

FEW, MANY, IMPORTED = 100, 10_000, 1000


def cpu_ms(function, *arguments, clock=time.process_time):
    began = clock()
    function(*arguments)
    return (clock() - began) * 1000


def expert_game(seed):
    """A player who sees one clue at a time and else guesses: with luck, but once in thirty."""
    setup, random = Setup(16, 30, 99, bonus=False, seed=seed), Random(seed)
    layout = deal(setup, 0)
    game, moves, squares = Game.of(layout), [], [0]
    while not game.over:
        for square in squares:
            if game.apply("reveal", square):
                moves.append(Move(len(moves) / 2, "reveal", *setup.grid.square(square)))
        frontier = Frontier.of(game.as_position())
        frontier.apply_one_clue()
        lucky = frontier.unknown - layout.mines if random.random() > 1 / 30 else frontier.unknown
        squares = sorted(frontier.safe) or random.sample(sorted(lucky), min(len(lucky), 1))
    record = Record(setup._replace(seed=None), Origin.RANDOM, layout, tuple(moves))
    return record._replace(seconds=moves[-1].seconds).with_outcome_of(game)


def fill(home, count, records, graded):
    """If graded, each game has mistakes of its own, and all of them are due."""
    gradings = [grade_game(record) if graded else None for record in records]
    times = itertools.count(time.time() - 3600 * count, 3600)
    history = History(str(home), lambda: next(times))
    for number in range(count):
        record, grading = records[number % len(records)], gradings[number % len(records)]
        history.save(saver := GameSaver(), record, eligibility_of(record))
        if grading:
            own = [mistake._replace(key=mistake.key + number) for mistake in grading.to_practise]
            history.add_grading(saver, grading._replace(to_practise=own), GRADER_VERSION)
            history.add_answer(Answer("1-2-1", number % 3 > 0, 5.0))
        history.release(saver)
    history.now = time.time
    history.close()
    assert not history.take_notices()


def start_screen(controller):
    controller.history.choices(), controller.load(), controller.daily_streak()
    CourseProgress(controller).reason_to_learn()


def course(controller):
    CourseProgress(controller).by_lesson(), CourseProgress(controller).due_mistakes()


def opening(home, screen):
    """On a new connection each time."""
    times = []
    for _ in range(5):
        with contextlib.closing(History(str(home), time.time)) as history:
            times.append(cpu_ms(screen, controller_of(history)))
    return median(times)


def screens(folder, records):
    for count in (FEW, MANY):
        fill(folder / str(count), count, records, graded=True)
    targets = {start_screen: 5, course: 200}
    for screen, target in targets.items():
        few, many = (opening(folder / str(count), screen) for count in (FEW, MANY))
        measured = f"{many:.1f} ms with {MANY:,} games, {few:.1f} ms with {FEW}"
        report(screen.__name__.replace("_", " "), measured, f"{target} ms", many < target)


def doubled_up_to(home, count):
    """Copy its games in SQL, which is far quicker than saving them."""
    with contextlib.closing(sqlite3.connect(home / "history.sqlite3")) as db, db:
        while (have := db.execute("SELECT max(id) FROM games").fetchone()[0]) < count:
            for table in ("games", "layouts", "moves", "wasted_clicks", "gradings"):
                key, *others = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
                shifted = [f"{key} + {have}", *others]
                shifted = [f"sequence + {have}" if name == "sequence" else name for name in shifted]
                copy = f"SELECT {', '.join(shifted)} FROM {table} WHERE {key} <= {count - have}"
                db.execute(f"INSERT INTO {table} {copy}")


def turns_after(player, key, seconds=0.0):
    """The time of each turn of the app until the screen is whole. A key waits for two at most."""
    app, turns, end = player.app, [], time.perf_counter() + seconds
    while True:
        began = time.perf_counter()
        app.handle(key)
        app.draw(*player.size)
        is_whole, key = not player.controller.jobs.pending and app.wait > 0, None
        drawn = time.perf_counter()
        app.after_paint()
        turns.append(((drawn - began) * 1000, (time.perf_counter() - drawn) * 1000))
        if is_whole and time.perf_counter() > end:
            return turns
        time.sleep(min(app.wait, POLL))


def longest_wait(turns):
    """A key that comes as a turn begins waits for that turn, and then for its own frame."""
    return max(sum(first) + second[0] for first, second in itertools.pairwise([(0, 0), *turns]))


def progress(folder, _):
    """The games are Beginner's, since the screen reads no moves. All are of one size."""
    home = folder / "progress"
    store_over_days(home, improving_games(500, "beginner"), days=100)
    keys = ["t", *"ccccl", "Home", "n", "Esc", "Tab", *["Right"] * 9, "v", "w", "End", "Tab", "Esc"]
    for count, again in ((MANY, False), (10 * MANY, False), (10 * MANY, True)):
        doubled_up_to(home, count)
        if again:
            execute(home / "history.sqlite3", "UPDATE games SET graded = 1")
        with contextlib.closing(Player(home)) as player:
            player.controller.now = time.monotonic
            player.history.keep_spare(wait=True)
            for key in ("t", "r") if count == MANY else ():
                whole = median(opened_in(player, key) for _ in range(5))
                what = f"{'progress' if key == 't' else 'past games'}, whole with {count:,} games"
                report(what, f"{whole:.0f} ms", "200 ms", whole < 200)
            turns = [turn for key in keys for turn in turns_after(player, key, again * 1.0)]
        what = f"the longest wait of a key with {count:,} games" + ", graded again" * again
        report(what, f"{longest_wait(turns):.0f} ms", "100 ms", longest_wait(turns) < 100)


def opened_in(player, key):
    whole = milliseconds(turns_after, player, key)
    turns_after(player, "Esc")
    return whole


def background_grading(folder, records):
    fill(folder / "ungraded", FEW, records, graded=False)
    with contextlib.closing(History(str(folder / "ungraded"), time.time)) as history:
        controller, calls = controller_of(history), []
        began = time.process_time()
        while controller.grader.count_left()[0]:
            calls.append(cpu_ms(controller.grader.grade_some, clock=time.thread_time))
            controller.jobs.wait(10)
            controller.jobs.begin_frame()
        each = (time.process_time() - began) * 1000 / FEW
    measured = f"{max(calls):.1f} ms at most on the main thread; {each:.0f} ms an Expert game"
    report("a call of grade_some", measured, "16 ms", max(calls) < 16)


def importing(folder, records):
    (folder / "files").mkdir()
    for number in range(IMPORTED):
        record = records[number % len(records)]
        moves = tuple(move._replace(seconds=move.seconds + number) for move in record.moves)
        (folder / "files" / str(number)).write_text(game_text(record._replace(moves=moves)))
    os.environ["MINESWEEPER_HOME"] = str(folder / str(MANY))
    for what in ("importing", "skipping"):
        with contextlib.redirect_stdout(io.StringIO()) as said:
            seconds = cpu_ms(run_import, [str(folder / "files")]) / 1000
        measured = f"{seconds:.1f} s ({said.getvalue().strip()})"
        report(f"{what} {IMPORTED:,} Expert games beside {MANY:,}", measured, "60 s", seconds < 60)


if __name__ == "__main__":
    heading()
    games = [expert_game(seed) for seed in range(20)]
    with tempfile.TemporaryDirectory() as temporary:
        for benchmark in (screens, progress, background_grading, importing):
            benchmark(Path(temporary), games)
