"""A game's clicks, and a place among them."""

from itertools import accumulate

from minesweeper.coach.clicks.click_pages import click_page, summary_text
from minesweeper.coach.clicks.ledger import Click, ledger_of, losses_by_account
from minesweeper.coach.explaining.pages import HintPage
from minesweeper.play.clock import Now
from minesweeper.play.learn.lesson import notice
from minesweeper.play.pager import Pager
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import Playback
from minesweeper.rules.record import Record
from minesweeper.tui.screens.review.runner import Runner
from minesweeper.tui.screens.scene.cursor import Cursor


class ClicksState:
    """Slow to make, for a long game. It starts on the summary."""

    def __init__(self, record: Record, now: Now, is_the_fewest: bool = False) -> None:
        self.is_the_fewest = is_the_fewest
        self.clicks = [] if record.wasted is None else ledger_of(record)
        self.losses = losses_by_account(self.clicks)
        self.loss_of_each = [click.loss for click in self.clicks]
        # A click that was taken back may be timed after the next.
        self.runner = Runner(now, list(accumulate((each.seconds for each in self.clicks), max)))
        self.playback = Playback(record)
        self.game = self.playback.game
        self.cursor = Cursor(self.game.grid, self.game.grid.centre)
        self.playback.go_to(len(record.moves))
        self.measures = measure(record, self.game)
        self.fewest: int | None = None  # clicks, once they are found
        self.go_to(len(self.clicks))

    @property
    def click(self) -> Click | None:
        """None on the summary."""
        return self.clicks[self.step] if self.step < len(self.clicks) else None

    def go_to(self, step: int) -> None:
        self.step = min(max(step, 0), len(self.clicks))
        click = self.click
        self.playback.go_to(click.after if click else len(self.playback.record.moves))
        self.pager = Pager([self._page(click)])
        self.cursor.go_with_page(click.square if click else None)

    def learn_fewest(self, fewest: int) -> None:
        if self.fewest is None:
            self.fewest = fewest
            self.go_to(self.step)

    def _page(self, click: Click | None) -> HintPage:
        if self.is_the_fewest:
            next_one = f"Next: {click.kind}. " if click else ""
            return notice(f"{next_one}These clicks rest on knowing the mines.")
        if click:
            return click_page(self.game, click)
        return notice(summary_text(self.measures, self.losses, self.fewest))
