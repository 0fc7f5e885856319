"""What the review shows: the board just before a move with that move's grade, or the summary."""

from functools import partial

from minesweeper.coach.grading.review import counted_grades, result_of
from minesweeper.formats.drawing import percent
from minesweeper.formats.text import capital, clock_text
from minesweeper.play.report import figure_texts
from minesweeper.tui.drawing.board import ROLES, Geometry, Tile
from minesweeper.tui.drawing.frame import Frame, Paragraph, Span, unbroken
from minesweeper.tui.drawing.placement import KeyHint, key_spans
from minesweeper.tui.pages import Explanation, paging_keys
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.review.state import ReviewState
from minesweeper.tui.screens.review.timeline import Seek, chip, timeline, worst_grade
from minesweeper.tui.screens.scene.odds_status import odds_status
from minesweeper.tui.screens.scene.tile_choice import odds_tile
from minesweeper.tui.screens.scene.view import Scene, draw_scene
from minesweeper.tui.screens.screen import ScreenKeys


def draw_review(frame: Frame, state: ReviewState, context: Context, keys: ScreenKeys) -> Geometry:
    moves, pager, solution = state.record.moves, state.pager, state.solution
    placement = context.place(state.game.grid, state.odds_on)
    where = "Summary" if state.on_summary else f"Move {state.step + 1} of {len(moves)}"
    seconds = moves[min(state.step, len(moves) - 1)].seconds if moves else 0
    graded = "" if state.all_graded else f" {len(state.grades)} of {len(moves)} moves graded."
    line = timeline(
        len(moves), state.step, placement.words.width, partial(worst_grade, state.ranks)
    )
    explanation, words = None, []
    if pager:
        # A verdict comes unasked, so it leaves alone the odds that were asked for.
        fading = not state.odds_on or pager.is_past_the_first
        explanation = Explanation(pager, _title(state), paging_keys(pager, keys), line, fading)
    else:
        words = [line, *(_summary(state, keys) if state.on_summary else _the_move(state, keys))]
    scene = Scene(
        header=[
            Span(f"Mines {state.game.mines_left:<2}", "counter"),
            Span(where, "title"),
            Span(f"Time {clock_text(seconds)}", "title"),
        ],
        tag=Span("Review", "faint"),
        tile_for=partial(_tile_for, state),
        words=words,
        keys=_keys(state, keys),
        explanation=explanation,
        messages=[
            [Span(f"Working...{graded}" if state.working else "", "title")],
            [Span(state.message, "warning")],
        ],
        shows_cursor=not state.on_summary,
        status=odds_status(solution, state.cursor.square, placement.size) if solution else (),
    )
    return draw_scene(frame, placement, scene, state.cursor, context)


def _tile_for(state: ReviewState, index: int) -> Tile:
    mark = state.game.look(index)
    if state.solution and mark in "-F":
        return odds_tile(state.solution, mark, index)
    return mark, ROLES[mark]


def _the_move(state: ReviewState, keys: ScreenKeys) -> list[Paragraph]:
    explained = state.pause or (state.grade and state.grade.name == "proven")
    return [_title(state), key_spans(keys.hints(("hint", "why")) if explained else [])]


def _title(state: ReviewState) -> Paragraph:
    move, grade, pause = state.record.moves[state.step], state.grade, state.pause
    ungraded = ", which takes no grade" if state.all_graded else ""
    title = [Span(capital(move.kind), "title"), Span(ungraded, "faint")]
    if grade:
        title = [chip(grade.label), Span(f" {capital(grade.label)}", "title")]
    subject = state.pager.page.title if state.pager else ""
    if subject and not (grade and grade.label in subject):
        title.append(Span(f": {subject}", "title"))
    if pause:
        title.append(Span("\n" + unbroken(f"after a pause of {pause.seconds:.1f} s"), "note"))
    return title


def _summary(state: ReviewState, keys: ScreenKeys) -> list[Paragraph]:
    result = f"{capital(result_of(state.record))} after {state.measures.seconds:.3f} s"
    figures = "".join(f"\n{unbroken(text)}" for text in figure_texts(state.measures))
    head = [Span(result, "title"), Span(figures)]
    if (summary := state.summary) is None:
        return [head]
    counts = []
    for label, count in summary.counts.items():
        if count and label != "proven":
            counts += [chip(label), Span(unbroken(f" {counted_grades(count, label)}") + "\n")]
    if not summary.has_mistakes:
        counts.append(Span("No mistakes\n", "good"))
    if summary.survival < 1:
        counts.append(Span(f"{percent(summary.survival)} chance to survive the guesses", "faint"))
    pauses = key_spans(keys.hints(("next_pause", "longest pauses")) if summary.pauses else [])
    for pause in summary.pauses:
        text = f"{pause.seconds:.1f} s {pause.pattern or 'no proof'}"
        pauses += [Span("\n"), Span(unbroken(text), "note", Seek(pause.number - 1))]
    return [head, counts, pauses]


def _keys(state: ReviewState, keys: ScreenKeys) -> list[KeyHint]:
    if state.on_summary:
        views = ("clicks", "clicks"), ("race", "race it"), ("next_mistake", "mistake")
        return keys.hints(
            ("move", "step"), *views, ("reveal", "run"), ("back", "close"), ("help", "help")
        )
    both = "/".join(filter(None, map(keys.label, ("next_mistake", "previous_mistake"))))
    return [
        *keys.hints(("move", "step")),
        KeyHint(both, "mistake", "next_mistake"),
        *keys.hints(*([] if state.pager else [("hint", "why")]), ("odds", "odds")),
        *keys.hints(("clicks", "clicks"), ("reveal", "stop" if state.runner.running else "run")),
        *keys.hints(
            ("continue", "play on"), ("analyse", "analyse"), ("back", "close"), ("help", "help")
        ),
    ]
