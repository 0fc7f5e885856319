"""`minesweeper review`"""

import json

from minesweeper.cli.arguments import Parser
from minesweeper.cli.sources import named_game, stored_game
from minesweeper.cli.startup import open_keeper, take_keyboard_back
from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import count_grades, grade_moves, longest_pauses, survival
from minesweeper.console.plain.views import spoken_review
from minesweeper.console.reports import review_text
from minesweeper.play.commands import Commands
from minesweeper.play.report import FIGURES
from minesweeper.rules.measures import count_clicks, measure
from minesweeper.rules.playback import game_after
from minesweeper.rules.record import Move, Record
from minesweeper.rules.setup import Setup
from minesweeper.tui.launch import run_full_screen, why_no_full_screen
from minesweeper.tui.screens.routes import Go, Place

_BUTTONS = {"reveal": "left", "flag": "right", "chord": "chord"}  # as other programs count them


def run(arguments: list[str]) -> int:
    parser = Parser("review", "Step through a game, with a grade for every reveal and chord.")
    source = "a replay, an export, - for standard input, or a stored game's ID (default: the last)"
    parser.add_argument("game", nargs="?", metavar="FILE|ID", help=source)
    parser.add_display_options("print the review as text")
    parser.add_switch("--all", "print it as text with every move, not only the mistakes")
    parser.add_switch("--json", "print JSON")
    options = parser.parse(arguments)
    with open_keeper(playing=True) as keeper:
        name = options.game
        record = stored_game(keeper, None) if name is None else named_game(keeper, name)
        if not (options.json or options.plain or options.spoken or options.all):
            if name == "-":
                take_keyboard_back()
            if not why_no_full_screen():
                keeper.look_for_waiting()
                first = Go(Place.REVIEW, record)
                run_full_screen(Commands(keeper), keeper.history.choices(), first, options.theme)
                return 0
    grades = list(grade_moves(record, name_proven=options.json))
    if options.json:
        print(json.dumps(_fields(record, grades)))
    elif options.spoken:
        print("\n".join(spoken_review(record, grades, every_move=options.all)))
    else:
        print(review_text(record, grades, every_move=options.all))
    return 0


def _fields(record: Record, grades: list[Grade | None]) -> dict[str, object]:
    assert record.layout is not None
    game = game_after(record)
    measures, clicks = measure(record, game), count_clicks(record, game)
    return {
        "won": record.won,
        **{each.review_field: each.value(measures) for each in FIGURES if each.review_field},
        "3bv_solved": measures.solved,
        "clicks": clicks and {name: clicks[kind] for kind, name in _BUTTONS.items()},
        "fewest": [[move.kind, *move.square] for move in fewest_clicks(record.layout).moves],
        "seconds": measures.seconds,
        "counts": count_grades(grades),
        "survival": survival(grades),
        "moves": [_move_fields(record.setup, *pair) for pair in zip(record.moves, grades)],
        "pauses": [
            {"move": pause.number, "seconds": pause.seconds, "pattern": pause.pattern}
            for pause in longest_pauses(record)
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
