"""The review of a game, and stepping through it: by each move's risk, its time, or its clicks."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from minesweeper.coach.clicks.click_pages import click_page, summary_text
from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.coach.clicks.ledger import Click, ledger_of, losses_by_account
from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import count_labels, grade_moves, result_of, survival
from minesweeper.coach.grading.times import (
    FLAGS,
    GUESSES,
    SLOW,
    TRAVEL,
    UNNAMED,
    Timing,
    easiest_proof,
)
from minesweeper.formats.text import capital
from minesweeper.play.jobs import Jobs
from minesweeper.play.replies import Pager, Reply, notice
from minesweeper.play.running_game import Now
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import Playback, game_after
from minesweeper.rules.record import Record
from minesweeper.solver.counting.solution import Solution, solve

_A_MOVE = {
    "one-clue": "a move by one clue",
    "overlap": "an overlap",
    "mine-count": "a mine count",
    FLAGS: "a flag",
    GUESSES: "a guess",
    TRAVEL: "a move far from the last",
    UNNAMED: "a pattern",
}
NO_SLOW_MOVE = f"No move took {SLOW} times your usual time."


class Review:
    timing: Timing  # once it is graded

    def __init__(self, record: Record) -> None:
        assert record.layout is not None, "a game that has ended was dealt"
        self.record, self.layout = record, record.layout
        self._ended = game_after(record)
        self.measures = measure(record, self._ended)
        self.headline = f"{capital(result_of(record))} after {self.measures.seconds:.3f} s"
        self.grades: list[Grade | None] = []  # of the moves, as far as they are known
        self.mistakes: list[int] = []  # the places of those grades that are mistakes
        self.is_graded = False  # and the rest is known
        self.counts: dict[str, int] = {}  # by label
        self.survival = 1.0

    def grade(self) -> "Review":
        """Slow. In the background, each grade can be shown as soon as it is known."""
        kinds = []
        for number, (grade, kind) in enumerate(grade_moves(self.record)):
            kinds.append(kind)
            if number == len(self.grades):  # a job that was cancelled begins again
                self.grades.append(grade)
                self.mistakes += [number] if grade and grade.is_mistake else []
        self.counts, self.survival = count_labels(self.grades), survival(self.grades)
        self.timing = Timing(self.record, kinds, self._ended, self.measures.seconds)
        self.is_graded = True
        return self

    def clicks_text(self) -> str:
        """Where they went. Slow. Empty for a game that has no count."""
        if self.record.wasted is None or not self.measures.clicks:
            return ""
        losses = losses_by_account(ledger_of(self.record))
        return summary_text(self.measures, losses, len(fewest_clicks(self.layout).moves))


def pace_text(timing: Timing, step: int) -> str:
    """Such as "4.2 s for a 1-2: 11 times your usual 0.38 s"."""
    kind, seconds = timing.charges[step]
    text = f"{seconds:.2f} s for {_A_MOVE.get(kind, f'a {kind}')}"
    if step not in timing.slow:
        return text
    return f"{text}: {seconds / timing.usual:.0f} times your usual {timing.usual:.2f} s"


class Stepper:
    """A place among the timed steps of a game. After the last step comes the summary."""

    no_fault = ""  # what to say if there is none to seek

    def __init__(self, record: Record, times: Sequence[float], now: Now) -> None:
        self.step = self.count = len(times)
        self.pager: Pager | None = None
        self.faults: Sequence[int] = ()  # the steps that `seek` goes to
        self._playback = Playback(record)
        self.game = self._playback.game  # as it was before the step
        self._times, self._now = times, now
        self._started: float | None = None  # while it runs, when the game began on our clock

    @property
    def on_summary(self) -> bool:
        return self.step == self.count

    @property
    def square(self) -> int | None:
        """That of this step, for the cursor."""
        raise NotImplementedError

    @property
    def seconds(self) -> float:
        """On the game's clock at this step, or on the summary at the last."""
        return self._times[min(self.step, self.count - 1)] if self.count else 0.0

    @property
    def running(self) -> bool:
        return self._started is not None

    @property
    def seconds_to_next(self) -> float:
        if self._started is None:
            return math.inf
        return max(self._times[self.step] - (self._now() - self._started), 0)

    def go_to(self, step: int) -> None:
        self.step = min(max(step, 0), self.count)

    def stop(self) -> None:
        self._started = None

    def run(self) -> None:
        """At the game's own pace. From the end, it starts at the first step."""
        self.go_to(0 if self.step >= self.count - 1 else self.step)
        self._started = self._now() - (self._times[self.step - 1] if self.step else 0)

    def seek(self, direction: int) -> Reply:
        """To the next fault in this direction, and from the last round to the first."""
        self.stop()
        faults = self.faults[::direction]
        ahead = [step for step in faults if (step - self.step) * direction > 0]
        self.go_to((ahead or faults or [self.step])[0])
        return Reply("" if faults else self.no_fault)

    def turn_page(self, by: int) -> None:
        if self.pager:
            self.pager.turn(by)

    def update(self, jobs: Jobs) -> Reply | None:
        if self._started is not None:
            step = bisect(self._times, self._now() - self._started, lo=self.step)
            if step != self.step:
                self.go_to(step)
            if self.on_summary:
                self.stop()
        return None


class MoveStepper(Stepper):
    """Each step is a move. Its review is graded in the background, and its pages are asked for."""

    def __init__(self, review: Review, now: Now) -> None:
        super().__init__(review.record, [move.seconds for move in review.record.moves], now)
        self.review = review
        self._seeking = 0  # the direction of a jump to a fault, which waits for the grades
        self._presses = 0  # of the key that explains this step, before its pages were known
        self.go_to(self.count)

    @property
    def square(self) -> int | None:
        """Of this move, or on the summary of the last."""
        moves = self.review.record.moves[: self.step + 1]
        return self.game.grid.index(*moves[-1].square) if moves else None

    def go_to(self, step: int) -> None:
        before = self.step
        super().go_to(step)
        self._playback.go_to(self.step)
        if self.step != before:
            self._presses, self.pager = 0, None

    def stop(self) -> None:
        super().stop()
        self._seeking = 0

    def seek(self, direction: int) -> Reply:
        self.stop()
        self._seeking = direction
        return Reply()

    def turn_page(self, by: int) -> None:
        """Back from its first page, a proof that was asked for is closed."""
        if self.pager is None:
            self._presses = max(self._presses + by, 0)
        elif by < 0 and self.pager.number == 1:
            self._presses, self.pager = 0, None
        else:
            self.pager.turn(by)

    def update(self, jobs: Jobs) -> Reply | None:
        """First the grades are worked out, and then the pages."""
        jobs.result(partial(Review.grade, self.review))
        reply, is_graded = None, self.review.is_graded
        self.faults = self.known_faults()
        has_one_ahead = self._seeking > 0 and any(step > self.step for step in self.faults)
        if self._seeking and (is_graded or has_one_ahead):
            reply = super().seek(self._seeking)
        super().update(jobs)
        if is_graded and self.pager is None:
            self.find_pages(jobs)
        return reply

    def known_faults(self) -> Sequence[int]:
        raise NotImplementedError

    def find_pages(self, jobs: Jobs) -> None:
        raise NotImplementedError


class RiskStepper(MoveStepper):
    """Each move has its grade. It opens on a fatal move, or else on the summary."""

    no_fault = "There is no mistake in this game."

    def __init__(self, review: Review, now: Now) -> None:
        super().__init__(review, now)
        self.odds_on = False
        self.solution: Solution | None = None
        self.go_back_to_play()

    @property
    def grade(self) -> Grade | None:
        grades = self.review.grades
        return grades[self.step] if self.step < len(grades) else None

    def go_back_to_play(self, won_too: bool = False) -> None:
        """From a lost board, or from a cleared one too, to before the move that ended it."""
        self.stop()
        while self.step and (self.game.state == "lost" or (won_too and self.game.cleared)):
            self.go_to(self.step - 1)

    def switch_odds(self) -> None:
        self.stop()
        self.odds_on = not self.odds_on

    def update(self, jobs: Jobs) -> Reply | None:
        reply = super().update(jobs)
        # Before the first reveal there is nothing to go on.
        has_clues = self.odds_on and any(map(self.game.is_revealed, range(self.game.grid.size)))
        is_wanted = has_clues and not self.game.over
        self.solution = jobs.result(partial(solve, self.game.as_position())) if is_wanted else None
        return reply

    def known_faults(self) -> Sequence[int]:
        return self.review.mistakes

    def find_pages(self, jobs: Jobs) -> None:
        """A guess or a mistake shows its verdict at once. A proof waits to be asked for."""
        grade = self.grade
        at_once = grade is not None and grade.name != "proven"
        if (
            grade
            and (at_once or self._presses)
            and (pages := jobs.result(partial(_pages_of, grade)))
        ):
            self.pager = Pager(pages)
            self.pager.turn(self._presses if at_once else self._presses - 1)


def _pages_of(grade: Grade) -> list[HintPage]:
    return grade.pages


class TimeStepper(MoveStepper):
    """Each move has the time that it took. It opens on the summary."""

    no_fault = NO_SLOW_MOVE

    @property
    def timing(self) -> Timing | None:
        return self.review.timing if self.review.is_graded else None

    def known_faults(self) -> Sequence[int]:
        return sorted(self.timing.slow) if self.timing else ()

    def find_pages(self, jobs: Jobs) -> None:
        if not (self._presses and self.step in self.review.timing.charges):
            return
        if proof := jobs.result(partial(easiest_proof, self.review.record, self.step)):
            self.pager = Pager(proof.pages)
            self.pager.turn(self._presses - 1)


class ClickStepper(Stepper):
    """Each step is a click, with what it gained or lost. It is slow to make for a long game."""

    no_fault = "No click was lost."

    def __init__(self, record: Record, now: Now, is_the_fewest: bool = False) -> None:
        self.clicks = [] if record.wasted is None else ledger_of(record)
        # A click that was taken back may be timed after the next.
        super().__init__(record, list(accumulate((each.seconds for each in self.clicks), max)), now)
        self.is_the_fewest = is_the_fewest
        self.losses = losses_by_account(self.clicks)
        self.loss_of_each = [click.loss for click in self.clicks]
        self.faults = [step for step, loss in enumerate(self.loss_of_each) if loss > 0]
        self.measures = measure(record, game_after(record))
        self.fewest: int | None = None  # clicks, once they are found
        self.go_to(self.count)

    @property
    def square(self) -> int | None:
        return self.click.square if self.click else None

    @property
    def click(self) -> Click | None:
        return None if self.on_summary else self.clicks[self.step]

    def go_to(self, step: int) -> None:
        super().go_to(step)
        click = self.click
        self._playback.go_to(click.after if click else len(self._playback.record.moves))
        if self.is_the_fewest:
            next_one = f"Next: {click.kind}. " if click else ""
            page = notice(f"{next_one}These clicks were found knowing where the mines are.")
        elif click:
            page = click_page(self.game, click)
        else:
            page = notice(summary_text(self.measures, self.losses, self.fewest))
        self.pager = Pager([page])


class ClickSteppers:
    """Those through the player's clicks and through the fewest. Both are made in the background."""

    def __init__(self, record: Record, now: Now) -> None:
        self._record, self._now = record, now

    def one(self, jobs: Jobs, the_fewest: bool) -> ClickStepper | None:
        own = jobs.result(partial(ClickSteppers._own, self))
        fewest = jobs.result(partial(ClickSteppers._fewest, self))
        stepper = fewest if the_fewest else own
        if stepper and fewest and stepper.fewest is None:
            stepper.fewest = fewest.count
            stepper.go_to(stepper.step)
        return stepper

    def _own(self) -> ClickStepper:
        return ClickStepper(self._record, self._now)

    def _fewest(self) -> ClickStepper:
        assert self._record.layout is not None, "a game that has ended was dealt"
        return ClickStepper(fewest_clicks(self._record.layout), self._now, is_the_fewest=True)
