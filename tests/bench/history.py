"""What a long history costs the start screen and the statistics, and how fast games come in.

All times are CPU time.
"""

import contextlib
import io
import itertools
import os
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bench.common import heading, report
from minesweeper.cli.history import run_import
from minesweeper.console.reports import statistics_text
from minesweeper.course.progress import CourseProgress
from minesweeper.course.work_on import work_on
from minesweeper.dealer.deal import deal
from minesweeper.formats.game_json import game_text
from minesweeper.play.grading import GRADER_VERSION, grade_game
from minesweeper.play.past_games import COLUMNS, GameTable
from minesweeper.play.running_game import eligibility_of
from minesweeper.rules.game import Game
from minesweeper.rules.learning import Answer
from minesweeper.rules.record import Move, Origin, Record
from minesweeper.rules.setup import Setup
from minesweeper.solver.frontier import Frontier
from minesweeper.storage.game_saver import GameSaver
from minesweeper.storage.history import History
from support.studying import controller_of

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


def statistics(controller):
    statistics_text(controller, work_on(controller), spoken=False)


def what_to_work_on(controller):
    work_on(controller)


def past_games_opened_and_sorted(controller):
    GameTable(controller).sort_by(COLUMNS[5])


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
    targets = {start_screen: 5, statistics: 200, what_to_work_on: 200, course: 200}
    targets[past_games_opened_and_sorted] = 200
    for screen, target in targets.items():
        few, many = (opening(folder / str(count), screen) for count in (FEW, MANY))
        measured = f"{many:.1f} ms with {MANY:,} games, {few:.1f} ms with {FEW}"
        report(screen.__name__.replace("_", " "), measured, f"{target} ms", many < target)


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
        for benchmark in (screens, background_grading, importing):
            benchmark(Path(temporary), games)
