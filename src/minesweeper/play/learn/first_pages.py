"""What first steps says. It takes no word of the game for granted."""

from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import Clue, Phrase, lit, only_touching, page_of, say
from minesweeper.course.first_steps import NextMove
from minesweeper.play.learn.lesson import KeyNames
from minesweeper.rules.game import Game

# One for each guided move. The squares are the move's clue, if it has one, its own, and the move.
_GUIDED = (
    "Mines hide under three of these squares. You win by revealing all the others. @ is safe: @.",
    "@ touches only one hidden square, so @ must be its mine. Mark it with a flag: @.",
    "Good. @ touches that flag, so it has its one mine, and @ must be safe. Reveal it: @.",
    "Good. Now @ touches only one flag and one hidden square. "
    "Both must be mines, so flag @ too: @.",
)
_CHORD = (
    "Now a shortcut, the chord. @ has both its flags, so its other neighbours are safe. "
    "Reveal them all: @."
)


class FirstPages:
    def __init__(self, game: Game, keys: KeyNames) -> None:
        self.game = game
        self.keys = keys

    # The guided board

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

    def first_win(self) -> HintPage:
        return self._page(
            "Every safe square is revealed, so you win! That is the whole game: read the clues, "
            "flag the mines, reveal the rest."
        )

    # The small game

    def small_game(self) -> HintPage:
        return self._page(
            f"Your turn: this board needs no guess. Start at a 1 that touches only one hidden "
            f"square. {self.keys.hint} gives a hint, as often as you like."
        )

    def keep_going(self) -> HintPage:
        return self._page(
            "A clue with all its flags makes its other neighbours safe. A clue with no squares to "
            f"spare makes them all mines. {self.keys.hint} gives a hint."
        )

    def lucky(self) -> HintPage:
        return self._page(
            "That was lucky: no clue proved that square safe. You never need to guess here. "
            f"{self.keys.hint} gives a hint."
        )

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

    def last_win(self) -> HintPage:
        return self._page(
            "You win, and you have learned this lesson! In a real game the first reveal is "
            "always safe, and a hidden bonus square may win at once."
        )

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
