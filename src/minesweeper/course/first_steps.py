"""First steps, for someone who has never played. No move here can lose."""

from random import Random
from typing import Literal, NamedTuple

from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import Clue, Phrase, lit, only_touching, page_of, say
from minesweeper.course.lesson import (
    KeyNames,
    Lesson,
    LessonCommand,
    LessonContext,
    LessonView,
    Topic,
)
from minesweeper.course.progress import FIRST_STEPS
from minesweeper.dealer.randomness import scatter
from minesweeper.formats.board import Board
from minesweeper.play.replies import Reply, why_nothing
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Square, grid_of
from minesweeper.rules.layout import Layout
from minesweeper.solver.counting.solution import solve

_GUIDED_ROWS = ["x----", "-----", "---xx", "-----", "-----"]
_GAME_SIDE, _GAME_MINES = 6, 4
_GAME_MOVES = range(6, 11)  # enough to be a game, and over within a minute
_BY_A_CLUE: tuple[Literal["reveal", "flag"], ...] = ("reveal", "flag")


class NextMove(NamedTuple):
    """A move to make, and the clue that calls for it."""

    kind: Literal["reveal", "flag", "unflag", "chord"]
    square: int
    clue: int | None = None


def guided_game() -> Game:
    return Game.of(Board("first steps", _GUIDED_ROWS).layout())


def guided_moves() -> list[NextMove]:
    """They clear the guided game, and after the first each follows from its clue alone."""

    def at(square: Square) -> int:
        return grid_of(len(_GUIDED_ROWS), len(_GUIDED_ROWS[0])).index(*square)

    return [
        NextMove("reveal", at((3, 1))),
        NextMove("flag", at((2, 3)), clue=at((3, 2))),
        NextMove("reveal", at((1, 3)), clue=at((2, 2))),
        NextMove("flag", at((2, 4)), clue=at((3, 4))),
        NextMove("chord", at((1, 3)), clue=at((1, 3))),
    ]


def small_game(random: Random) -> Layout:
    """A layout with its opening revealed, which one clue at a time clears, from a 1 on."""
    grid = grid_of(_GAME_SIDE, _GAME_SIDE)
    keep_clear = {grid.centre, *grid.around[grid.centre]}
    while True:
        bare = Layout(grid, scatter(random, grid, _GAME_MINES, keep_clear))
        layout = Layout(grid, bare.mines, revealed=bare.opening(grid.centre))
        game, moves = Game.of(layout), 0
        if not any(game.look(s) == "1" and game.targets("flag", s) for s in layout.revealed):
            continue
        while move := next_move(game, grid.centre):
            game.apply(move.kind, move.square)
            moves += 1
        if game.state == "won" and moves in _GAME_MOVES:
            return layout


def next_move(game: Game, near: int) -> NextMove | None:
    """The nearest move that one clue and its flags call for. A wrong flag comes off first."""
    assert game.layout is not None
    moves = [NextMove("unflag", square) for square in game.flags() - game.layout.mines] or [
        NextMove(kind, square, clue)
        for kind in _BY_A_CLUE
        for clue in game.revealed()
        for square in game.targets(kind, clue)
    ]
    if game.over or not moves:
        return None
    return min(moves, key=lambda move: (game.grid.distance(move.square, near), move))


# One for each guided move. The squares are the move's clue, if it has one, its own, and the move.
_GUIDED = (
    "Mines hide under three of these squares. You win by revealing all the others. @ is safe: @.",
    "@ touches only one hidden square, so @ must be its mine. Mark it with a flag: @.",
    "Good. @ touches that flag, so it has its one mine, and @ must be safe. Reveal it: @.",
    "Good. Now @ touches only one flag and one hidden square. "
    "Both must be mines, so flag @ too: @.",
)
_CHORD = (
    "Now a shortcut, called a chord. @ has both its flags, so its other neighbours are safe. "
    "Reveal them all: @."
)
_FIRST_WIN = (
    "Every safe square is revealed, so you win! That is the whole game: read the clues, "
    "flag the mines, reveal the rest."
)
_YOUR_TURN = (
    "Your turn: this board needs no guess. Start at a 1 that touches only one hidden square. "
    "{hint} gives a hint, as often as you like."
)
_KEEP_GOING = (
    "A clue with all its flags makes its other neighbours safe. A clue with no squares to "
    "spare makes them all mines. {hint} gives a hint."
)
_LUCKY = (
    "That was lucky: no clue proved that square safe. You never need to guess here. "
    "{hint} gives a hint."
)
_LAST_WIN = (
    "You win, and you have learned this lesson! In a real game the first reveal is "
    "always safe, and a hidden bonus square may win at once."
)


class FirstPages:
    """What the lesson says. It takes no word of the game for granted."""

    def __init__(self, game: Game, keys: KeyNames) -> None:
        self.game = game
        self.keys = keys

    def plain(self, text: str) -> HintPage:
        return self._page(text.format(hint=self.keys.hint))

    def guided(self, number: int, move: NextMove) -> HintPage:
        if move.kind == "chord":
            return self._about(move, say(_CHORD, Clue(move.square), self._how(move)))
        clue = [] if move.clue is None else [Clue(move.clue)]
        how = self._how(move, with_move_keys=number == 0)
        return self._about(move, say(_GUIDED[number], *clue, move.square, how))

    def clues(self, move: NextMove) -> HintPage:
        assert move.clue is not None
        sentence = say(
            "Each number is a clue: it counts the mines in the eight squares around it. "
            "@ touches one mine. A 0 touches none, so its neighbours open by themselves.",
            Clue(move.clue),
        )
        around = dict.fromkeys(self.game.grid.around[move.clue], Pointer("shared"))
        return self._page(sentence, around | lit([move.clue]))

    def try_again(self, move: NextMove, index: int) -> HintPage:
        how = self._how(move, with_move_keys=True)
        if move.kind == "chord":
            sentence = say("No harm done. A chord is made on the clue itself: @.", how)
        elif move.kind == "flag" and index == move.square:
            template = "Careful: revealing a mine loses a real game. Flag @ instead: @."
            sentence = say(template, move.square, self._how(move))
        elif index == move.square:
            template = "Flags are for mines, and @ is safe. Reveal it instead: @."
            sentence = say(template, move.square, self._how(move))
        elif move.clue is not None:  # the reason must stay in view
            reason = "has its mine already" if move.kind == "reveal" else "has no square to spare"
            template = "No harm done. @ @, so @ is the one to @: @."
            sentence = say(template, Clue(move.clue), reason, move.square, move.kind, how)
        else:
            template = "Not that square, but no harm done. @ is the one to @: @."
            sentence = say(template, move.square, move.kind, how)
        return self._about(move, sentence)

    def mine(self, square: int, by_chord: bool) -> HintPage:
        cause = "A flag by that clue is wrong. " if by_chord else ""
        template = "@@ is a mine! That would lose a real game; here, just go on. @ gives a hint."
        sentence = say(template, cause, square, self.keys.hint)
        return self._page(sentence, {square: Pointer("mine", "A")})

    def hint(self, move: NextMove) -> HintPage:
        how = self._how(move)
        if move.clue is None:
            return self._about(
                move, say("The flag at @ is wrong. Take it off: @.", move.square, how)
            )
        count = int(self.game.look(move.clue))
        if move.kind == "flag":
            template = "@ touches @, so @ is a mine. Flag it: @."
            has = only_touching(self.game.as_position(), move.clue, self.game.flags())
        else:
            template = "@ needs @, so @ is safe. Reveal it: @."
            has = "no more mines" if count else "no mines"
        return self._about(move, say(template, Clue(move.clue), has, move.square, how))

    def _how(self, move: NextMove, with_move_keys: bool = False) -> Phrase:
        keys, flagging = self.keys, move.kind in ("flag", "unflag")
        if keys.typed:
            row, column = self.game.grid.square(move.square)
            return f"type {keys.flag} {row} {column}" if flagging else f"type {row} {column}"
        key = keys.flag if flagging else keys.reveal
        target: Phrase = Clue(move.square) if move.kind == "chord" else "it"
        if with_move_keys:
            return say("move to @ with @ and press @", target, keys.move, key)
        return say("press @ on @", key, target)

    def _about(self, move: NextMove, sentence: Phrase) -> HintPage:
        pointers = {} if move.clue is None else lit([move.clue])
        if move.kind == "chord":
            pointers |= dict.fromkeys(self.game.targets("chord", move.square), Pointer("safe", "o"))
        else:
            pointers[move.square] = Pointer("mine" if move.kind == "flag" else "safe", "A")
        return self._page(sentence, pointers)

    def _page(self, sentence: Phrase, pointers: dict[int, Pointer] | None = None) -> HintPage:
        """No page moves the cursor: moving it is part of what there is to learn."""
        return page_of(self.game.as_position(), [sentence], pointers or {})


class FirstSteps(Lesson):
    """A board that is cleared by guided moves, and then a small game. It has no puzzles."""

    _game: Game

    def __init__(self, topic: Topic, follows: Topic | None, context: LessonContext) -> None:
        super().__init__(topic, follows, context)
        self._game, self._moves = guided_game(), guided_moves()
        self._done = 0  # of the guided moves
        self._alone = False  # in the small game
        self.is_asking, self._asked_at = True, self.now()

    @property
    def _pages(self) -> FirstPages:
        return FirstPages(self._game, self.context.keys)

    def begin(self) -> Reply:
        return self.show([self._pages.guided(0, self._moves[0])])._replace(
            square=self._game.grid.centre
        )

    def view(self) -> LessonView:
        return super().view()._replace(speaks_of_zeros=True)

    def score(self) -> str:
        steps = len(self._moves) + 1
        step = steps if self._alone else min(self._done + self.is_asking, steps - 1)
        return f"Step {step} of {steps}"

    def actions(self) -> dict[LessonCommand, str]:
        moves: dict[LessonCommand, str] = {"reveal": "reveal"}
        if not self.is_asking:
            after_a_win = self.way_on() if self._alone else "play a small game"
            moves = {"next": after_a_win if self._game.over else "go on"}
        elif self._done:
            moves |= {"flag": "flag", "hint": "hint"} if self._alone else {"flag": "flag"}
        return moves | self.paging()

    def move(self, kind: str, index: int) -> Reply:
        if not self.is_asking:
            return Reply()
        return self._free_move(kind, index) if self._alone else self._guided_move(kind, index)

    def hint(self, cursor: int) -> Reply:
        if self.pager.has_more:
            return self.turn_page(1)
        if "hint" not in self.offered():
            return Reply()
        move = next_move(self._game, cursor)
        assert move is not None, "one clue at a time clears the game, whatever else is revealed"
        return self.show([self._pages.hint(move)])

    def go_on(self) -> Reply:
        if self._alone:
            return self.leave(self.follows)
        self.is_asking = True
        if not self._game.over:
            return self.show([self._pages.guided(self._done, self._moves[self._done])])
        self._alone, self._game = True, Game.of(small_game(self.context.random))
        return self.show([self._pages.plain(_YOUR_TURN)])._replace(square=self._game.grid.centre)

    def _guided_move(self, kind: str, index: int) -> Reply:
        """Any move that has the effect that was asked for will do; no other is made."""
        game, move = self._game, self._moves[self._done]
        same_kind = (kind == "flag") == (move.kind == "flag")
        if not same_kind or game.targets(kind, index) != game.targets(move.kind, move.square):
            return self.show([self._pages.try_again(move, index)], "wrong")
        game.apply(kind, index)
        self._done += 1
        self.is_asking = self._done > 1 and not game.over
        if game.over:
            return self.show([self._pages.plain(_FIRST_WIN)], "right")
        move = self._moves[self._done]
        page = self._pages.guided(self._done, move) if self.is_asking else self._pages.clues(move)
        return self.show([page], "right")

    def _free_move(self, kind: str, index: int) -> Reply:
        game = self._game
        assert game.layout is not None
        if not (squares := game.targets(kind, index)):
            return Reply(why_nothing(game, kind, index))
        if kind != "flag" and (mines := sorted(game.layout.mines.intersection(squares))):
            return self.show([self._pages.mine(mines[0], game.is_revealed(index))], "wrong")
        lucky = kind != "flag" and not solve(game.as_position()).safe.issuperset(squares)
        game.apply(kind, index)
        if not game.over:
            return self.show([self._pages.plain(_LUCKY if lucky else _KEEP_GOING)])
        self.is_asking = False
        self.progress.record_attempt(FIRST_STEPS, True, self.now() - self._asked_at)
        return self.show([self._pages.plain(_LAST_WIN)], "right")
