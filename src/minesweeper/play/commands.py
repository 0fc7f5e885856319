"""What a player can do. Each command marks its own assist, and returns what to say."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper.coach.explaining.pages import Loss
from minesweeper.dealer.deal import DealError, deal
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import printable
from minesweeper.play import stakes, wording
from minesweeper.play.advisor import Advisor
from minesweeper.play.aftermath import Aftermath
from minesweeper.play.game_in_hand import RunningGame, rewound
from minesweeper.play.keeper import Keeper
from minesweeper.play.pager import Pager
from minesweeper.play.rivals.daily import first_tries
from minesweeper.play.standing import is_assisted
from minesweeper.play.tasks import Task
from minesweeper.rules.layout import Layout
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Origin, Record, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.solver.guessing.first_reveal import best_first_reveal
from minesweeper.storage.files import HistoryError

_QUICK_DEAL = 0.1  # seconds; a slower one is announced, and can be cancelled


class Question(NamedTuple):
    """The command would cost something, so it has not been carried out."""

    warning: str
    go_ahead: Callable[[], "Reply"]


class Reply(NamedTuple):
    text: str = ""
    changed: bool = False  # the board looks different now
    square: int | None = None  # where the cursor goes
    failed: bool = False
    question: Question | None = None


class Commands:
    def __init__(self, keeper: Keeper, odds: bool = False) -> None:
        self.keeper = keeper
        self.advisor = Advisor(keeper.worker)
        self.aftermath = Aftermath(keeper.worker)
        self.odds_on = odds
        self.mines_shown = False
        self.forewarning = ""  # to be shown until the first move
        self._course_setup: Setup | None = None
        self._deal: Task[Layout] = Task(keeper.worker, _QUICK_DEAL)

    @property
    def in_hand(self) -> RunningGame:
        assert self.keeper.in_hand is not None, "a game is started or resumed first"
        return self.keeper.in_hand

    @property
    def loss(self) -> Loss | None:
        """Once the game in hand is lost, and that is explained."""
        return self.aftermath.loss

    @property
    def pager(self) -> Pager | None:
        """The explanation that is showing: a loss's verdict, or a hint."""
        return self.aftermath.pager or self.advisor.pager

    @property
    def shows_odds(self) -> bool:
        return (
            self.odds_on
            and self._may_look
            and not (self.in_hand.protected or self.in_hand.game.over)
        )

    @property
    def tag(self) -> str:
        """For a header: that the game is assisted, or that its first reveal will make it so."""
        if is_assisted(self.in_hand.record()):
            return "Assisted"
        return "Odds on" if self.odds_on and self.in_hand.game.state == "ready" else ""

    @property
    def is_for_the_course(self) -> bool:
        return self.in_hand.origin is Origin.RANDOM and self.in_hand.setup == self._course_setup

    @property
    def course_note(self) -> str:
        return wording.in_the_course(self.in_hand) if self.is_for_the_course else ""

    @property
    def dealing(self) -> bool:
        return self._deal.pending

    @property
    def working(self) -> bool:
        return self.dealing or self.advisor.working or self.aftermath.working

    def update(self) -> Reply | None:
        """Catch up before the board is shown. Returns what a deal or a hint has come to."""
        reply = self._collect_deal()
        if self.shows_odds:
            self._assist("odds")
        in_hand, game = self.in_hand, self.in_hand.game
        self.aftermath.update(in_hand)
        position = game.as_position() if self.shows_odds or self.advisor.hinting else None
        if self.advisor.update(position, in_hand.protected_square) and self.advisor.pager:
            return Reply(square=self.advisor.pager.page.cursor)
        return reply

    # Starting games. Once there is a game, each of these asks before it gives one up.

    def start(self, record: Record) -> Reply:
        """At a launch. A game that waits from an earlier run is given up only at the first move."""
        self.keeper.start(record)
        return self._begin()

    def resume(self, game: Listing | None) -> Reply:
        """At a launch, or with the offered game, where nothing in hand is running."""
        try:
            self.keeper.resume(game)
        except HistoryError as error:
            return Reply(str(error), failed=True)
        return self._begin()

    def start_instead(self, record: Record) -> Reply:
        """In place of the game in hand, or of the one that the player was offered."""
        return _warning_first(
            stakes.of_a_new_game(self.keeper), partial(self._start_in_place, record)
        )

    def start_chosen(self, shown: Setup, chosen: Setup) -> Reply:
        self.keeper.remember(shown, chosen)
        if self.keeper.in_hand and chosen.seed is not None:
            chosen = chosen._replace(deal=self.in_hand.setup.deal + 1)
        return self.start_instead(undealt_record(chosen))

    def start_for_the_course(self, setup: Setup) -> Reply:
        """If such a game is running or saved, and can still count, it goes on."""
        keeper, self._course_setup = self.keeper, setup
        in_hand = keeper.in_hand
        if in_hand and self.is_for_the_course and not (in_hand.game.over or in_hand.assists):
            return Reply(changed=True)
        saved = keeper.offered if keeper.offered and keeper.offered.can_clear(setup) else None

        def go_ahead() -> Reply:
            self.odds_on = False  # they are an assist
            return self.resume(saved) if saved else self._start_in_place(undealt_record(setup))

        return go_ahead() if saved else _warning_first(stakes.of_a_new_game(keeper), go_ahead)

    def start_daily(self, record: Record) -> Reply:
        """An unfinished game on that board goes on. A saved game on another is left to wait."""
        keeper = self.keeper
        stored = keeper.unfinished_daily(record.day)
        if keeper.in_hand and keeper.in_hand.day == record.day:
            state = keeper.in_hand.game.state
            if state == "running" or (stored and stored.id == keeper.saver.id):
                return Reply(changed=True)
        if stored and keeper.history.is_held(stored.id):
            return Reply("your try at the daily board is open in another copy", failed=True)

        def go_ahead() -> Reply:
            keeper.waiting = None
            return self.resume(stored) if stored else self.start(record)

        return _warning_first(stakes.of_leaving(keeper), go_ahead)

    def play_from(self, record: Record, moves_kept: int) -> Reply:
        first = first_tries(self.keeper.history).get(record.day)
        if record.day and not (first and first.has_ended):  # a friend's: it must not be your try
            record = record._replace(origin=Origin.REPLAY, day=None)
        return self.start_instead(rewound(record, moves_kept))

    def new(self, at_once: bool = False) -> Reply:
        """`at_once` gives up a running game without asking, unless it is a daily try."""
        record = self.in_hand.next_record()
        if self.in_hand.origin is Origin.PASTED:  # an ID has no bonus, but the player may want one
            record = undealt_record(
                record.setup._replace(bonus=self.keeper.history.choices().bonus)
            )
        text = wording.SAME_BOARD if record.layout else ""
        warning = "" if at_once and not self.keeper.first_try else stakes.of_leaving(self.keeper)
        return _warning_first(warning, lambda: self.start(record)._replace(text=text))

    def again(self) -> Reply:
        """The same board from the start. The player has seen it, so the game is assisted."""
        if not self.in_hand.game.over:
            return Reply("The same board can be played again after the ending.")
        self.start(rewound(self.in_hand.record(), 0)._replace(resumed=False, stopped_in_view=False))
        return Reply(wording.SAME_BOARD, changed=True, square=self.in_hand.protected_square)

    # In a game

    def move(self, kind: str, index: int) -> Reply:
        game = self.in_hand.game
        if self.dealing or game.over:
            return Reply()
        if not game.targets(kind, index):
            return self.waste(kind, index, wording.why_nothing(game, kind, index))
        if kind != "reveal":
            return self._make_move(kind, index)
        if (start := self.in_hand.start_square) is not None:
            if index != start:
                return self._start_first()
            if self.in_hand.day and (why := self.keeper.why_daily_cannot_begin()):
                return Reply(why)
        return self._once_dealt(index, partial(self._reveal, index))

    def waste(self, kind: str, index: int, why: str) -> Reply:
        """A click that changes nothing still counts against the efficiency."""
        if not self.in_hand.game.over:
            self.in_hand.waste(kind, index)
            self.keeper.save()
        return Reply(why)

    def undo(self) -> Reply:
        in_hand = self.in_hand
        self._deal.drop()
        if not in_hand.moves:
            return Reply("There is no move to take back.")
        # A game without a reveal is not kept, so what was seen of the board would be forgotten.
        reveals = [move for move in in_hand.moves if move.kind != "flag"] if in_hand.day else []
        if reveals == [in_hand.moves[-1]]:
            return Reply("The daily board's first reveal cannot be taken back.")
        if in_hand.game.state == "ready":  # there are only flags, which show nothing
            return self._take_back()
        return self.assisting(self._take_back)

    def hint(self, near: int) -> Reply:
        """The next page of what is being explained. A new hint comes with a later `update`."""
        in_hand = self.in_hand
        if self.pager:
            return self.turn_page(1)
        if in_hand.protected:
            best = best_first_reveal(in_hand.setup)
            advice = f"The best one to start on is {in_hand.game.grid.name(best)}."
            return Reply(f"{wording.first_reveal(in_hand)} {advice}", square=best)
        if advice := wording.first_reveal(in_hand):
            return Reply(advice, square=in_hand.protected_square)
        return Reply() if in_hand.game.over else self.assisting(partial(self._ask_hint, near))

    def turn_page(self, by: int) -> Reply:
        if self.pager is None:
            return Reply()
        self.pager.turn(by)
        return Reply(square=None if self.loss else self.pager.page.cursor)

    def odds(self) -> Reply:
        def toggle() -> Reply:
            self.odds_on = not self.odds_on
            self.advisor.drop_hint()  # its spotlight would hide them
            if self.in_hand.game.over:
                return Reply(
                    f"The odds will be {'on' if self.odds_on else 'off'} when play goes on."
                )
            return Reply(changed=True)

        return toggle() if self.odds_on else self.assisting(toggle)

    def analyse(self) -> Reply:
        """Before the game's position is opened on the analysis board, which shows its odds."""

        def go_ahead() -> Reply:
            self._assist("odds")
            return Reply(changed=True)

        return self.assisting(go_ahead) if self.in_hand.game.revealed() else Reply(changed=True)

    def assisting(self, then: Callable[[], Reply]) -> Reply:
        """Whatever would make the game assisted goes through here."""
        return _warning_first(stakes.of_an_assist(self.keeper), then)

    def mines(self, first: int) -> Reply:
        """If need be, it deals for a first reveal at `first`."""

        def toggle(layout: Layout) -> Reply:
            self.in_hand.take_layout(layout, first)
            self._assist("mines")
            self.mines_shown = not self.mines_shown
            return Reply(wording.first_reveal(self.in_hand), changed=True)

        return self._looking(first, toggle)

    def write(self, name: str, first: int) -> Reply:
        def save(layout: Layout) -> Reply:
            from minesweeper.storage.boards import save_board

            try:
                save_board(name, layout.rows(self.in_hand.game.revealed()))
            except BoardError as error:  # nobody saw the layout, so it is not kept
                return Reply(str(error), failed=True)
            self.in_hand.take_layout(layout, first)
            self._assist("written")
            written = f"Wrote {printable(name.strip())}."
            return Reply(f"{written} {wording.first_reveal(self.in_hand)}".strip())

        return self._looking(first, save)

    def play_on(self) -> Reply:
        was_assisted = is_assisted(self.in_hand.record())
        if not self.in_hand.game.play_on():
            return Reply("Playing on comes after a bonus win, and there is none now.")
        self.keeper.save()
        now_assisted = is_assisted(self.in_hand.record()) and not was_assisted
        seen = " You have seen the mines, so the rest is assisted." if now_assisted else ""
        return Reply(f"Playing on, without the bonus.{seen}", changed=True)

    def review(self) -> Record | None:
        """The game to review or to share; None before its ending."""
        if not self.in_hand.game.over:
            return None
        self._assist("review")  # both give safe squares away, and a bonus win can go on
        return self.in_hand.record()

    def cancel_deal(self) -> Reply:
        self._deal.drop()
        self.keeper.worker.cancel()
        return Reply("The deal is cancelled.")

    @property
    def _may_look(self) -> bool:
        """Not before an even start: the board could be studied with nothing on the record."""
        return self.in_hand.start_square is None

    def _start_in_place(self, record: Record) -> Reply:
        if self.keeper.offered:
            self.keeper.give_up_waiting()
        return self.start(record)

    def _begin(self) -> Reply:
        """Another game is in hand."""
        self.mines_shown, self.forewarning = False, stakes.of_the_first_move(self.keeper)
        if self.odds_on and stakes.of_an_assist(self.keeper):
            self.odds_on, self.forewarning = False, "The odds are off, so that this try can count."
        self.aftermath.forget()
        self._deal.drop()
        self.advisor.drop_hint()
        return Reply(changed=True)

    def _take_back(self) -> Reply:
        in_hand = self.in_hand
        square = in_hand.game.grid.index(*in_hand.moves[-1].square)
        self.keeper.take_back()
        self.advisor.drop_hint()
        warning = "" if in_hand.protected else wording.first_reveal(in_hand)
        return Reply(f"The last move is taken back. {warning}".strip(), True, square)

    def _ask_hint(self, near: int) -> Reply:
        self._assist("hint")
        self.advisor.ask_hint(near, self.in_hand.game.flags())
        return Reply()

    def _looking(self, first: int, then: Callable[[Layout], Reply]) -> Reply:
        if not self._may_look:
            return self._start_first()
        return self.assisting(partial(self._once_dealt, first, then))

    def _start_first(self) -> Reply:
        return Reply(wording.first_reveal(self.in_hand), square=self.in_hand.start_square)

    def _assist(self, name: str) -> None:
        if self.in_hand.assist(name):
            self.keeper.save()

    def _reveal(self, index: int, layout: Layout) -> Reply:
        self.in_hand.take_layout(layout, index)
        return self._make_move("reveal", index)

    def _make_move(self, kind: str, index: int) -> Reply:
        self.in_hand.move(kind, index)
        self.keeper.after_move()
        self.forewarning = ""
        self.advisor.drop_hint()
        return Reply(changed=True, square=index)

    def _once_dealt(self, first: int, then: Callable[[Layout], Reply]) -> Reply:
        if layout := self.in_hand.game.layout:
            return then(layout)
        if not self.dealing:
            self._when_dealt = then
            self._deal.start(partial(deal, self.in_hand.setup, first))
        return self._collect_deal() or Reply()

    def _collect_deal(self) -> Reply | None:
        try:
            return self._when_dealt(self._deal.value) if self._deal.collect() else None
        except DealError as error:
            return Reply(wording.refusal(error), failed=True)


def _warning_first(warning: str, go_ahead: Callable[[], Reply]) -> Reply:
    return Reply(question=Question(warning, go_ahead)) if warning else go_ahead()
