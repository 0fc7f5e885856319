"""The commands that need the solver: `learn`, `review`, `odds`, `analyze` and `new`."""

import argparse
import json
import sys
from functools import partial

from minesweeper.cli.arguments import (
    SIZE_OPTIONS,
    OneOf,
    Parser,
    is_line_by_line,
    number_in,
    options_given,
    refuse_board_options,
    setup_from,
)
from minesweeper.cli.boards import (
    FILE_HELP,
    board_from,
    label_of,
    named_game,
    read_named,
    stored_game,
)
from minesweeper.cli.main import Failure, UsageError
from minesweeper.cli.startup import open_controller, play_plain, run_full_screen, take_keyboard_back
from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import count_grades
from minesweeper.coach.grading.times import easiest_proof
from minesweeper.console.prompts import tell_each
from minesweeper.console.reports import (
    draw_odds,
    review_text,
    spoken_odds,
    spoken_review,
    weighed_square,
)
from minesweeper.console.speech import aloud
from minesweeper.course.course import TOPICS, topic_named
from minesweeper.course.patterns import Disguise, pattern_puzzle
from minesweeper.dealer.deal import deal
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board import TAKEN_AS_ALL, Board, board_text
from minesweeper.formats.board_files import read_board
from minesweeper.formats.text import printable, quoted, whole_number
from minesweeper.formats.typed_values import parse_square
from minesweeper.play.analysis import AnalysisBoard, Draft, blank_draft, examine, read_draft
from minesweeper.play.report import FIGURES
from minesweeper.play.review import Review
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.measures import count_clicks
from minesweeper.rules.playback import game_after
from minesweeper.rules.position import Position
from minesweeper.rules.record import Move
from minesweeper.rules.setup import Setup
from minesweeper.rules.words import plural
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.counting.totals import solve_for_any_total
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.storage.boards import Written, load_board, refuse_to_replace
from minesweeper.storage.files import save_board
from minesweeper.tui.question import Go, Place
from minesweeper.tui.screens.course import route_to_lesson


def run_learn(arguments: list[str]) -> int:
    names = "\n".join(f"  {name.replace(' ', '-')}" for name in TOPICS)
    parser = Parser(
        "learn",
        "Learn to play: a course from the rules to Expert, a sprint, and your own mistakes.",
        f"lessons:\n{names}\n\nTo drill a pattern against the clock, add -drill, as in 1-2-drill.",
    )
    # Several words, so that `learn first steps` needs no quotes.
    parser.add_argument("lesson", nargs="*", metavar="LESSON", help="go straight to this lesson")
    parser.add_display_options("learn line by line, without curses")
    options = parser.parse(arguments)
    try:
        lesson = topic_named(" ".join(options.lesson)) if options.lesson else None
    except ValueError as error:
        raise UsageError(str(error)) from None
    with open_controller(playing=True) as controller:
        controller.load()
        if is_line_by_line(options):
            play_plain(controller, Setup(), options.spoken, "learn", lesson)
        else:
            run_full_screen(controller, route_to_lesson(lesson), options.theme)
    return 0


_BUTTONS = {"reveal": "left", "flag": "right", "chord": "chord"}  # as other programs count them


def run_review(arguments: list[str]) -> int:
    parser = Parser("review", "Step through a game, with a grade for every reveal and chord.")
    source = "a replay, an export, - for standard input, or a stored game's ID (default: the last)"
    parser.add_argument("game", nargs="?", metavar="FILE|ID", help=source)
    parser.add_display_options("print the review as text")
    parser.add_switch("--all", "print it as text with every move, and if spoken with the clicks")
    parser.add_switch("--json", "print JSON")
    options = parser.parse(arguments)
    with open_controller(playing=True) as controller:
        name = options.game
        record = stored_game(controller, None) if name is None else named_game(controller, name)
        if name == "-":
            take_keyboard_back()
        if not (options.json or options.all or is_line_by_line(options)):
            run_full_screen(controller, Go(Place.REVIEW, record), options.theme)
            return 0
    review = Review(record).grade()
    if options.json:
        print(json.dumps(_review_fields(review)))
    else:
        print((spoken_review if options.spoken else review_text)(review, every_move=options.all))
    return 0


def _review_fields(review: Review) -> dict[str, object]:
    record, grades, measures = review.record, review.grades, review.measures
    clicks = count_clicks(record, game_after(record))
    return {
        "won": record.won,
        **{each.review_field: each.value(measures) for each in FIGURES if each.review_field},
        "3bv_solved": measures.solved,
        "clicks": clicks and {name: clicks[kind] for kind, name in _BUTTONS.items()},
        "fewest": [[move.kind, *move.square] for move in fewest_clicks(review.layout).moves],
        "seconds": measures.seconds,
        "counts": count_grades(grades),
        "survival": review.survival,
        "moves": [_move_fields(record.setup, *pair) for pair in zip(record.moves, grades)],
        "time": [each._asdict() for each in review.timing.spent],
        "pauses": [
            {
                "move": step + 1,
                "seconds": review.timing.charges[step].seconds,
                "pattern": easiest_proof(record, step).pattern,
            }
            for step in review.timing.longest[:3]
        ],
    }


def _move_fields(setup: Setup, move: Move, grade: Grade | None) -> dict[str, object]:
    return {
        **move._asdict(),
        "grade": grade and grade.name,
        "odds": grade and grade.odds,
        "best_odds": grade and grade.best_odds,
        "safe": setup.grid.square(grade.safe) if grade and grade.safe is not None else None,
        "reason": (grade and f"{grade.text} {grade.why}".strip()) or None,
        "mistake": bool(grade and grade.is_mistake),
        "pattern": grade and grade.pattern,
    }


_GUESS_FIELDS = ("row", "column", "survives", "leads_on", "wins")


def run_odds(arguments: list[str]) -> int:
    parser = Parser("odds", "Print the odds of a mine on every hidden square, and a hint.")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--mines",
        type=number_in(0, MAX_SIDE**2),
        metavar="N",
        help="the total of mines; every square that is not a digit is then simply hidden",
    )
    parser.add_argument("--square", metavar="ROW,COL", help="weigh this square as a guess")
    parser.add_switch("--json", "print JSON")
    parser.add_display_options("print text, as it does anyway", with_theme=False)
    options = parser.parse(arguments)
    board = board_from(options.file, any_hidden=options.mines is not None)
    position = board.position(options.mines)
    square = None if options.square is None else _hidden_square(options.square, position)
    if options.mines is None and (cause := _why_no_total(board)):
        raise _refusal(board.name, cause, position, needs_total=True)
    try:
        evaluator = GuessEvaluator(solve(position))
    except ImpossiblePosition as error:
        shows_none = options.mines is None and board.total is None and not position.mines
        cause = "it shows no mine" if shows_none and error.clue is None else str(error)
        raise _refusal(board.name, cause, position, shows_none) from None
    if options.mines is None and board.total_may_count_flags:
        print(f"minesweeper: {printable(board.name)}: {TAKEN_AS_ALL}", file=sys.stderr)
    if options.json:
        print(json.dumps(_odds_fields(position, evaluator, square)))
        return 0
    print_odds(position, evaluator, options.spoken)
    if square is not None:
        print(f"\n{weighed_square(evaluator, square)}")
    return 0


def _why_no_total(board: Board) -> str:
    """Empty if it gives one. A board without a mine gives 0."""
    if board.total is not None:
        return "its total is only assumed" if board.total_is_assumed else ""
    is_in_doubt = board.total_is_assumed or ("x" in "".join(board.rows) and not board.gives_total)
    return "its mines may be flags, or not all of them" if is_in_doubt else ""


def _refusal(name: str, cause: str, position: Position, needs_total: bool) -> Failure:
    try:
        totals = solve_for_any_total(position).span
    except ImpossiblePosition:
        return Failure(f"{name}: {cause}")
    fitting = f"; the clues allow {totals}" if totals else ""
    advice = "; give the total with --mines" if needs_total else ""
    return Failure(f"{name}: {cause}{fitting}{advice}")


def print_odds(position: Position, evaluator: GuessEvaluator, spoken: bool) -> None:
    grid, solution = position.grid, evaluator.solution
    print(spoken_odds(position, solution) if spoken else draw_odds(grid, position.marks, solution))
    hint = find_hint(position, solution, 0, (), evaluator).text
    print(aloud(hint) if spoken else hint)


def _hidden_square(text: str, position: Position) -> int:
    grid = position.grid
    try:
        square = grid.index(*parse_square(text, grid))
    except ValueError as error:
        raise UsageError(f"argument --square: {error}, not {quoted(text)}") from None
    if position.marks[square] != "-":
        raise UsageError(f"argument --square: {grid.name(square)} is already revealed")
    return square


def _odds_fields(
    position: Position, evaluator: GuessEvaluator, square: int | None
) -> dict[str, object]:
    grid, analysis = position.grid, Analysis(evaluator)
    hint = find_hint(position, evaluator.solution, 0, (), evaluator)
    squares = [weight.square for weight in evaluator.guesses]
    if square is not None and square not in squares:
        squares.append(square)
    guesses = [analysis.weigh(*grid.square(each)) for each in squares]
    return {
        **{name: getattr(analysis, name) for name in ("exact", "odds", "safe", "mines")},
        "best": None if hint.square is None else grid.square(hint.square),
        "hint": " ".join(hint.text.splitlines()),
        "pattern": hint.proof.pattern if hint.proof else None,
        "win_chance": analysis.win_chance,
        "guesses": [{name: getattr(guess, name) for name in _GUESS_FIELDS} for guess in guesses],
    }


def run_analyze(arguments: list[str]) -> int:
    parser = Parser(
        "analyze", "Edit any position, and weigh its guesses. By default, the last one."
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"a position, or {FILE_HELP}")
    parser.add_size_options(dealing=False)
    parser.add_display_options("print the odds and the guesses, as 'odds' does")
    options = parser.parse(arguments)
    draft, note = _draft_from(options)
    if options.file == "-":
        take_keyboard_back()
    with open_controller(playing=True) as controller:
        if is_line_by_line(options):
            last = AnalysisBoard(controller)
            tell_each([note if draft else last.trouble])
            _print_analysis(draft or last.draft, options.spoken)
        else:
            run_full_screen(controller, Go(Place.ANALYSIS, draft=draft, note=note), options.theme)
    return 0


def _draft_from(options: argparse.Namespace) -> tuple[Draft | None, str]:
    given, name = options_given(options, SIZE_OPTIONS), options.file
    if name is None:
        blank = blank_draft(*setup_from(options).size) if given else None
        return blank.with_usual_total() if blank and options.mines is None else blank, ""
    if sizes := [flag for flag in given if flag != "--mines"]:
        raise UsageError(f"a FILE brings its own size, so it cannot go with {sizes[0]}")
    mines = None if options.mines is None else whole_number(options.mines)
    if options.mines is not None and (mines is None or mines < 0):
        cause = f"must be a whole number from 0, not {quoted(options.mines)}"
        raise UsageError(f"argument --mines: {cause}")
    if name == "-":
        return read_draft(partial(read_board, read_named(name), label_of(name)), mines)
    return read_draft(partial(load_board, name), mines)


def _print_analysis(draft: Draft, spoken: bool) -> None:
    findings = examine(draft.position, draft.total_is_assumed)
    if findings.evaluator is None:
        raise Failure(findings.summary)
    if draft.total_is_assumed:
        fitting = f" The clues allow {findings.totals}." if findings.totals else ""
        total = plural(findings.position.mines, "mine")
        advice = "" if findings.totals.isdigit() else " Give the real one with --mines."
        print(f"A total of {total} is assumed.{fitting}{advice}")
    print_odds(findings.position, findings.evaluator, spoken)
    print("To weigh any square line by line, use 'minesweeper odds FILE --square ROW,COL'.")


def run_new(arguments: list[str]) -> int:
    parser = Parser("new", "Write a random board of x and -, or a puzzle.")
    parser.add_size_options()
    parser.add_no_guess_option()
    parser.add_argument("--start", metavar="ROW,COL", help="protect a first reveal on this square")
    puzzle = "write a puzzle that needs this pattern, such as 1-2-1"
    parser.add_argument("--pattern", type=OneOf(*PATTERNS), metavar="NAME", help=puzzle)
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="write it to a file")
    parser.add_force_option()
    options = parser.parse(arguments)
    if options.output != "-" and not options.force:
        refuse_to_replace(options.output, Written.BOARD)
    rows = _random_rows(options) if options.pattern is None else _puzzle_rows(options)
    if options.output == "-":
        print(board_text(rows), end="")
    else:
        save_board(options.output, rows)
    return 0


def _random_rows(options: argparse.Namespace) -> list[str]:
    setup = setup_from(options)._replace(bonus=False)
    first = setup.grid.centre if setup.no_guess else None
    if options.start is not None:
        try:
            first = setup.grid.index(*parse_square(options.start, setup.grid))
        except ValueError as error:
            raise UsageError(f"argument --start: {error}, not {quoted(options.start)}") from None
    layout = deal(setup, first)
    # A no-guess board keeps its promise only from its opening, so the file holds that too.
    return layout.rows(layout.opening(first) if setup.no_guess and first is not None else ())


def _puzzle_rows(options: argparse.Namespace) -> list[str]:
    refuse_board_options(options, "--pattern", "start")
    return pattern_puzzle(options.pattern, Disguise.NONE, stream(options.seed)).rows()
