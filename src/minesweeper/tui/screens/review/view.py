"""What the review shows: the board just before a move with that move's grade, or the summary."""

from functools import cached_property

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.grading.review import Pause, count_labels, result_of, seconds_of, survival
from minesweeper.formats.drawing import percent
from minesweeper.formats.text import capital, clock_text
from minesweeper.play import wording
from minesweeper.rules.playback import Playback
from minesweeper.rules.record import Record
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution
from minesweeper.tui.drawing.arrangement import KeyHint, key_spans
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.tiles import ROLES, Tile
from minesweeper.tui.drawing.words import Paragraph, Span, unbroken
from minesweeper.tui.screens.review.state import ReviewWork
from minesweeper.tui.screens.review.timeline import Seek, chip, timeline
from minesweeper.tui.screens.scene.tile_choice import odds_tile
from minesweeper.tui.screens.scene.view import Scene
from minesweeper.tui.screens.screen import Context


class ReviewDisplay(Scene):
    name = "review"

    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context)
        self.record = record
        self.playback = Playback(record)
        self.game = self.playback.game
        self.work = ReviewWork(record, context.commands.worker)
        self.show_grid(record.setup.grid, record.setup.grid.centre)
        self.playback.go_to(len(record.moves))
        seconds = seconds_of(record)
        self._result = f"{capital(result_of(record))} after {seconds:.3f} s"
        self._measures = wording.measures(self.game, seconds, len(record.moves))
        self.started: float | None = None  # when the game began on our clock, while it plays
        self.odds_on = False
        self.solution: Solution | None = None
        self.pages: list[HintPage] = []  # of this step, as far as they are wanted
        self.page_number = 0  # from 1; 0 while a proven move's proof is not asked for
        self.message = ""

    @property
    def step(self) -> int:
        return self.playback.step

    @property
    def on_summary(self) -> bool:
        return self.step == len(self.record.moves)

    @property
    def page(self) -> HintPage | None:
        return self.pages[self.page_number - 1] if 0 < self.page_number <= len(self.pages) else None

    @property
    def pause(self) -> Pause | None:
        """The long pause that this step's move ended, if it ended one."""
        return next((p for p in self.work.pauses or () if p.number == self.step + 1), None)

    def mark_of(self, index: int) -> str:
        return self.game.look(index)

    def tile_of(self, index: int) -> Tile:
        game, mark = self.game, self.game.look(index)
        if mark == "-" and self.solution:
            return odds_tile(game.grid, game.marks, self.solution, index)
        return mark, ROLES[mark]

    def draw(self, frame: Frame) -> None:
        moves, page = self.record.moves, self.page
        placement = self.place(frame, self.odds_on)
        move = moves[min(self.step, len(moves) - 1)] if moves else None
        if move and self.clicked is None:
            self.cursor = self.game.grid.index(*move.square)
        where = "Summary" if self.on_summary else f"Move {self.step + 1} of {len(moves)}"
        parts = [
            Span(f"Mines {self.game.mines_left:<2}", "counter"),
            Span(where, "title"),
            Span(f"Time {clock_text(move.seconds if move else 0)}", "title"),
        ]
        self.draw_header(frame, placement, parts, "Review", "faint")
        width = placement.words.width
        words = [
            timeline(self.work.ranks, self.step, width),
            *(self._summary() if self.on_summary else self._about_the_move()),
            [Span(self._progress(), "title")],
            [Span(self.message, "warning")],
        ]
        placement = self.make_room(placement, words)
        named = sorted(page.pointers, key=lambda square: square in page.words) if page else []
        self.draw_board(frame, placement, self.pointed_tiles(page), named, not self.on_summary)
        self.draw_words(frame, placement, words, self._keys())

    def _progress(self) -> str:
        if not self.work.graded:
            return f"Working... {len(self.work.grades)} of {len(self.record.moves)} moves graded."
        return "Working..." if self.work.working else ""

    def _about_the_move(self) -> list[Paragraph]:
        move, grade = self.record.moves[self.step], self.work.grade_at(self.step)
        page, pause = self.page, self.pause
        ungraded = ", which takes no grade" if self.work.graded else ""
        title = [Span(capital(move.kind), "title"), Span(ungraded, "faint")]
        if grade:
            title = [chip(grade.label), Span(f" {capital(grade.label)}", "title")]
        if page and page.title and not (grade and grade.label in page.title):
            title.append(Span(f": {page.title}", "title"))
        if pause and pause.seconds >= 1:
            title.append(Span(f"\nafter a pause of {pause.seconds:.1f} s", "note"))
        if page is None:
            explained = pause or (grade and grade.name == "proven")
            return [title, key_spans(self.hints(("hint", "why")) if explained else [])]
        more = self.hints(("hint", "more")) if self.page_number < len(self.pages) else []
        return [title, *self.page_words(page), key_spans(more)]

    def _summary(self) -> list[Paragraph]:
        figures = "".join(f"\n{unbroken(measure)}" for measure in self._measures)
        words: list[Paragraph] = [[Span(self._result, "title"), Span(figures)]]
        if self.work.pauses is not None:
            words += [self._counts, self._pauses(self.work.pauses)]
        return words

    @cached_property
    def _counts(self) -> Paragraph:
        """Asked for only once every move is graded."""
        grades, spans = self.work.grades, []
        for label, count in count_labels(grades).items():
            if count and label != "proven":
                text = f"{count} {label}" if label == "undecided" else plural(count, label)
                spans += [chip(label), Span(unbroken(f" {text}") + "\n")]
        if not any(grade and grade.is_mistake for grade in grades):
            spans.append(Span("No mistakes\n", "good"))
        if (chance := survival(grades)) < 1:
            spans.append(Span(f"{percent(chance)} chance to survive the guesses", "faint"))
        return spans

    def _pauses(self, pauses: list[Pause]) -> Paragraph:
        spans = key_spans(self.hints(("next_pause", "longest pauses")) if pauses else [])
        for pause in pauses:
            text = f"{pause.seconds:.1f} s {pause.pattern or 'no proof'}"
            spans += [Span("\n"), Span(unbroken(text), "note", Seek(pause.number - 1))]
        return spans

    def _keys(self) -> list[KeyHint]:
        both = "/".join(filter(None, map(self.label, ("next_mistake", "previous_mistake"))))
        return [
            *self.hints(("move", "step")),
            KeyHint(both, "mistake", "next_mistake"),
            *self.hints(("hint", "why"), ("odds", "odds")),
            *self.hints(("reveal", "run" if self.started is None else "stop")),
            *self.hints(("continue", "play on"), ("back", "close"), ("help", "help")),
        ]
