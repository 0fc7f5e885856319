"""The review: it steps through a game, while its moves are graded in the background."""

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.grading.review import (
    count_labels,
    grade_moves,
    pauses_worth_a_line,
    survival,
)
from minesweeper.formats.text import capital
from minesweeper.play.advisor import Advisor
from minesweeper.play.analysis.draft import draft_of
from minesweeper.play.commands import Reply
from minesweeper.play.pager import Pager
from minesweeper.play.rivals.race import race_against
from minesweeper.play.tasks import POLL, Task
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.pages import cut_to_fit
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.review.state import ReviewState, Summary
from minesweeper.tui.screens.review.timeline import Seek, rank_of
from minesweeper.tui.screens.review.view import draw_review
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import SCROLLS
from minesweeper.tui.screens.screen import IDLE, PAGE_TURNS, Screen, step_of

_SEEKS = {"next_mistake": 1, "previous_mistake": -1}


class ReviewScreen(Screen):
    name = "review"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        assert route.record is not None
        self.state = state = ReviewState(route.record, context.keeper.now)
        self._advisor = Advisor(context.keeper.worker)
        self._pages: Task[list[HintPage]] = Task(context.keeper.worker)
        self._grading: Task[Summary] = Task(context.keeper.worker)
        self._grading.start(self._grade)
        self._seeking = 0  # the direction of a jump to a mistake, which waits for the grades
        self._presses = 0  # of the key that explains this step, before its pages were known
        self._go_to(state.step)
        while state.step and state.game.state == "lost":  # it opens on the fatal move
            self._go_to(state.step - 1)

    def press(self, button: object) -> Go | None:
        if button == "zoom":
            self.context.zoom(self.state.game.grid)
        elif isinstance(button, Seek):
            self.state.runner.stop()
            self.state.message = ""
            self._go_to(button.step)
        else:
            return super().press(button)
        return None

    def act(self, action: str) -> Go | None:
        state, moves = self.state, self.state.record.moves
        was_running = state.runner.running
        confirming, self.confirming = self.confirming, None
        state.runner.stop()
        state.message, self._seeking = "", _SEEKS.get(action, 0)
        if action == "reveal" and not was_running:
            self._go_to(state.runner.start(state.step))
        elif action in ("clicks", "fewest"):
            return Go(Place.CLICKS, state.record, shows_fewest=action == "fewest")
        elif action == "race":
            return self._race(confirming)
        elif action == "continue":
            return self._play_from_here(confirming)
        elif action == "restart" and self.context.keeper.in_hand:
            reply = self.confirm(self.context.commands.new(at_once=True), action, confirming)
            state.message = reply.text
            return None if reply.question else Go(Place.BOARD)
        elif action == "analyse":
            draft, cursor = draft_of(state.game), state.cursor.square
            return Go(Place.ANALYSIS, draft=draft, cursor=cursor, coming_from=self.name)
        elif action == "odds":
            state.odds_on = not state.odds_on
        elif action in PAGE_TURNS:
            self._turn_page(PAGE_TURNS[action])
        elif action == "next_pause":
            self._go_to_next_pause()
        elif action in SCROLLS:
            state.cursor.move(action, state.game.look, wrap=False)
            state.cursor.clicked = state.cursor.square  # it holds the view until the next step
        elif by := step_of({"left": "up", "right": "down"}.get(action, action), 10, len(moves)):
            self._go_to(state.step + by)
        return super().act(action)

    def update(self) -> float:
        """The worker has one job at a time: first the grades, then the pages, then the odds."""
        state, game = self.state, self.state.game
        if self._grading.collect():
            state.summary = self._grading.value
        if self._seeking:
            self._seek_mistake()
        step, wait = state.runner.catch_up(state.step)
        if step != state.step:
            self._go_to(step)
        self._find_pages()
        state.working = self._grading.pending or self._pages.pending
        # Before the first reveal there is nothing to go on.
        wanted = (
            state.odds_on and not game.over and any(map(game.is_revealed, range(game.grid.size)))
        )
        self._advisor.update(game.as_position() if wanted and not state.working else None)
        state.solution = self._advisor.solution
        state.working = state.working or self._advisor.working
        return min(wait, POLL if state.working else IDLE)

    def draw(self, frame: Frame) -> None:
        self.state.cursor.geometry = draw_review(frame, self.state, self.context, self.keys)

    def _grade(self) -> Summary:
        """In the background. Each grade can be shown as soon as it is known."""
        state, grades = self.state, self.state.grades
        for number, grade in enumerate(grade_moves(state.record)):
            if number == len(grades):
                state.ranks[number] = rank_of(grade)
                grades.append(grade)
        faulty = any(grade and grade.is_mistake for grade in grades)
        return Summary(
            count_labels(grades), faulty, survival(grades), pauses_worth_a_line(state.record)
        )

    def _go_to(self, step: int) -> None:
        state, before, moves = self.state, self.state.step, self.state.record.moves
        state.playback.go_to(step)
        if state.step != before:
            self._close_pages()
            self._pages.drop()
            state.cursor.clicked, state.cursor.follows_page = None, True
        if moves and state.cursor.clicked is None:
            move = moves[min(state.step, len(moves) - 1)]
            state.cursor.square = state.game.grid.index(*move.square)

    def _turn_page(self, by: int) -> None:
        """Back from its first page, a proof that was asked for is closed."""
        pager = self.state.pager
        self.state.cursor.go_with_page(self.state.cursor.square)
        if pager is None:
            self._presses = max(self._presses + by, 0)
        elif by < 0 and pager.number == 1:
            self._close_pages()
        else:
            pager.turn(by)

    def _close_pages(self) -> None:
        self._presses, self.state.pager = 0, None

    def _find_pages(self) -> None:
        """A guess or a mistake shows its verdict at once. A proof waits to be asked for."""
        state, grade, pause = self.state, self.state.grade, self.state.pause
        at_once = grade is not None and grade.name != "proven"
        if state.pager or not (state.summary and (at_once or self._presses)):
            self._pages.drop()
        elif pause and not at_once:
            self._open(pause.pages, self._presses - 1)
        elif grade and self._pages.ask(state.step, lambda: grade.pages):
            self._open(self._pages.value, self._presses if at_once else self._presses - 1)
        if state.pager:
            placement = self.context.place(state.game.grid, state.odds_on)
            cut_to_fit(state.pager, state.game.grid, placement, lead_lines=1)

    def _open(self, pages: list[HintPage], turns: int) -> None:
        self.state.pager = Pager(pages)
        self.state.pager.turn(turns)

    def _play_from_here(self, asked: str | None) -> Go | None:
        state = self.state
        while state.step and state.game.over and not state.game.can_play_on:
            self._go_to(state.step - 1)
        reply = self.confirm(
            self.context.commands.play_from(state.record, state.step), "continue", asked
        )
        if reply.question:
            state.message = reply.text
            return None
        upcoming = None if state.on_summary else state.record.moves[state.step]
        return Go(Place.BOARD, cursor=upcoming and state.game.grid.index(*upcoming.square))

    def _race(self, asked: str | None) -> Go | None:
        try:
            reply = self.context.commands.start_instead(race_against(self.state.record))
        except ValueError as error:
            reply = Reply(f"{capital(str(error))}.")
        reply = self.confirm(reply, "race", asked)
        self.state.message = reply.text
        return Go(Place.BOARD) if reply.changed else None

    def _seek_mistake(self) -> None:
        state = self.state
        mistakes = [step for step, grade in enumerate(state.grades) if grade and grade.is_mistake]
        mistakes = mistakes[:: self._seeking]
        ahead = [step for step in mistakes if (step - state.step) * self._seeking > 0]
        if state.all_graded or (ahead and self._seeking > 0):
            self._seeking = 0
            if mistakes:
                self._go_to((ahead or mistakes)[0])
            else:
                state.message = "There is no mistake in this game."

    def _go_to_next_pause(self) -> None:
        state = self.state
        if state.summary and (steps := [pause.number - 1 for pause in state.summary.pauses]):
            following = steps.index(state.step) + 1 if state.step in steps else 0
            self._go_to(steps[following % len(steps)])
            self._presses = 1
