"""First steps, for someone who has never played. No move here can lose."""

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.course.first_steps import guided_game, guided_moves, next_move, small_game
from minesweeper.play import wording
from minesweeper.play.commands import Reply
from minesweeper.play.learn.first_pages import FirstPages
from minesweeper.play.learn.lesson import Lesson, LessonCommand, Rightness, Supplies, View, offer_of
from minesweeper.play.learn.syllabus import Topic
from minesweeper.play.pager import Pager
from minesweeper.play.study.work_on import FIRST_STEPS
from minesweeper.rules.game import Game
from minesweeper.solver.counting.solution import solve


class FirstSteps(Lesson):
    """A board cleared by guided moves, and then a small game."""

    def __init__(self, topic: Topic, follows: Topic | None, supplies: Supplies) -> None:
        self._title, self._follows = topic.title, follows
        self._keeper, self._keys, self._random = supplies.keeper, supplies.keys, supplies.random
        self._game = guided_game()
        self._moves = guided_moves()
        self._done = 0  # of the guided moves
        self._alone = False  # in the small game
        self._reading = False  # a page that asks for no move
        self._result: Rightness | None = None
        self.pager = Pager([self._pages.guided(0, self._moves[0])])
        self._began = self._keeper.now()

    @property
    def _pages(self) -> FirstPages:
        return FirstPages(self._game, self._keys)

    def begin(self) -> Reply:
        return Reply(changed=True, square=self._game.grid.centre)

    def view(self) -> View:
        steps = len(self._moves) + 1
        step = steps if self._alone else min(self._done + (not self._reading), steps - 1)
        score = f"Step {step} of {steps}"
        return View(
            self._title,
            self.pager,
            self._actions(),
            self._game,
            self._result,
            score,
            speaks_of_zeros=True,
        )

    def move(self, kind: str, index: int) -> Reply:
        if self._reading:
            return Reply()
        return self._free_move(kind, index) if self._alone else self._guided_move(kind, index)

    def hint(self, cursor: int) -> Reply:
        if self.pager.has_more:
            return self.turn_page(1)
        if "hint" not in self._actions():
            return Reply()
        move = next_move(self._game, cursor)
        assert move is not None, "one clue at a time clears the game, whatever else is revealed"
        return self._show(self._pages.hint(move))

    def next(self) -> Reply:
        if not self._reading:
            return Reply()
        if self._alone:
            return self.finish(self._follows)
        self._reading = False
        if not self._game.over:
            return self._show(self._pages.guided(self._done, self._moves[self._done]))
        self._alone, self._game = True, Game.of(small_game(self._random))
        return self._show(self._pages.small_game())._replace(square=self._game.grid.centre)

    def _actions(self) -> dict[LessonCommand, str]:
        return {} if self.finished else self._moves_on_offer() | self.paging()

    def _moves_on_offer(self) -> dict[LessonCommand, str]:
        if self._reading:
            after_a_win = offer_of(self._follows) if self._alone else "play a small game"
            return {"next": after_a_win if self._game.over else "go on"}
        if self._alone:
            return {"reveal": "reveal", "flag": "flag", "hint": "hint"}
        return {"reveal": "reveal", "flag": "flag"} if self._done else {"reveal": "reveal"}

    def _show(self, page: HintPage, result: Rightness | None = None) -> Reply:
        self.pager, self._result = Pager([page]), result
        return Reply(changed=True, square=page.cursor)

    def _guided_move(self, kind: str, index: int) -> Reply:
        """Any move that has the effect that was asked for will do; no other is made."""
        game, move = self._game, self._moves[self._done]
        same_kind = (kind == "flag") == (move.kind == "flag")
        if not same_kind or game.targets(kind, index) != game.targets(move.kind, move.square):
            return self._show(self._pages.try_again(move, index), "wrong")
        game.apply(kind, index)
        self._done += 1
        self._reading = self._done == 1 or game.over
        if game.over:
            return self._show(self._pages.first_win(), "right")
        move = self._moves[self._done]
        page = self._pages.clues(move) if self._reading else self._pages.guided(self._done, move)
        return self._show(page, "right")

    def _free_move(self, kind: str, index: int) -> Reply:
        game = self._game
        assert game.layout is not None
        if not (squares := game.targets(kind, index)):
            return Reply(wording.why_nothing(game, kind, index))
        if kind != "flag" and (mines := sorted(game.layout.mines.intersection(squares))):
            return self._show(self._pages.mine(mines[0], game.is_revealed(index)), "wrong")
        lucky = kind != "flag" and not solve(game.as_position()).safe.issuperset(squares)
        game.apply(kind, index)
        if not game.over:
            return self._show(self._pages.lucky() if lucky else self._pages.keep_going())
        self._reading = True
        self._keeper.study.record_attempt(FIRST_STEPS, True, self._keeper.now() - self._began)
        return self._show(self._pages.last_win(), "right")
