"""What first steps says. It takes no word of the game for granted."""

from minesweeper.coach.pages import HintPage, Pointer
from minesweeper.coach.phrases import Clue, Phrase, counted, lit, page_of, say
from minesweeper.play.learn.lesson import KeyNames
from minesweeper.rules.game import Game
from minesweeper.training.first_steps import Task

# One for each guided task. The squares are the task's clue, if it has one, its own, and the move.
_TASKS = (
    "Mines hide under three of these squares. You win by revealing all the others. @ is safe: @.",
    "@ touches only one hidden square, so @ must be its mine. Mark it with a flag: @.",
    "Good. @ touches that flag, so it has its one mine, and @ must be safe. Reveal it: @.",
    "Good. Now look at @, which is lit. It touches only two unrevealed squares, so both are mines. "
    "Flag @ too: @.",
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

    def task(self, number: int, task: Task) -> HintPage:
        if task.kind == "chord":
            return self._about(task, say(_CHORD, Clue(task.square), self._how(task)))
        clue = [] if task.clue is None else [Clue(task.clue)]
        how = self._how(task, with_move_keys=number == 0)
        return self._about(task, say(_TASKS[number], *clue, task.square, how))

    def clues(self, task: Task) -> HintPage:
        assert task.clue is not None
        sentence = say(
            "Each number is a clue: it counts the mines in the eight squares around it. "
            "@ touches one mine. A 0 touches none, so its neighbours open by themselves.",
            Clue(task.clue),
        )
        around = dict.fromkeys(self.game.grid.around[task.clue], Pointer("shared"))
        return self._page(sentence, around | lit([task.clue]))

    def try_again(self, task: Task, index: int) -> HintPage:
        how = self._how(task, with_move_keys=True)
        if task.kind == "chord":
            sentence = say("No harm done. A chord is made on the clue itself: @.", how)
        elif task.kind == "flag" and index == task.square:
            template = "Careful: revealing a mine loses a real game. Flag @ instead: @."
            sentence = say(template, task.square, self._how(task))
        elif index == task.square:
            template = "Flags are for mines, and @ is safe. Reveal it instead: @."
            sentence = say(template, task.square, self._how(task))
        elif task.clue is not None:  # the reason must stay in view
            reason = "has its mine already" if task.kind == "reveal" else "has no square to spare"
            template = "No harm done. @ @, so @ is the one to @: @."
            sentence = say(template, Clue(task.clue), reason, task.square, task.kind, how)
        else:
            template = "Not that square, but no harm done. @ is the one to @: @."
            sentence = say(template, task.square, task.kind, how)
        return self._about(task, sentence)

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

    def hint(self, task: Task) -> HintPage:
        how = self._how(task)
        if task.clue is None:
            return self._about(
                task, say("The flag at @ is wrong. Take it off: @.", task.square, how)
            )
        count = int(self.game.look(task.clue))
        if task.kind == "flag":
            template = "@ touches only @, so @ is a mine. Flag it: @."
            has = counted(count, "unrevealed square")
        else:
            template = "@ needs @, so @ is safe. Reveal it: @."
            has = "no more mines" if count else "no mines"
        return self._about(task, say(template, Clue(task.clue), has, task.square, how))

    def last_win(self) -> HintPage:
        return self._page(
            "You win! You now know all the rules. Play a Beginner game, where the first reveal is "
            "always safe, or go on to the next lesson."
        )

    def _how(self, task: Task, with_move_keys: bool = False) -> Phrase:
        keys, flagging = self.keys, task.kind in ("flag", "unflag")
        if keys.typed:
            row, column = self.game.grid.square(task.square)
            return f"type {keys.flag} {row} {column}" if flagging else f"type {row} {column}"
        key = keys.flag if flagging else keys.reveal
        target: Phrase = Clue(task.square) if task.kind == "chord" else "it"
        if with_move_keys:
            return say("move to @ with @ and press @", target, keys.move, key)
        return say("press @ on @", key, target)

    def _about(self, task: Task, sentence: Phrase) -> HintPage:
        pointers = {} if task.clue is None else lit([task.clue])
        if task.kind == "chord":
            pointers |= dict.fromkeys(self.game.targets("chord", task.square), Pointer("safe", "o"))
        else:
            pointers[task.square] = Pointer("mine" if task.kind == "flag" else "safe", "A")
        return self._page(sentence, pointers)

    def _page(self, sentence: Phrase, pointers: dict[int, Pointer] | None = None) -> HintPage:
        """No page moves the cursor: moving it is part of what there is to learn."""
        return page_of(self.game.position(), [sentence], pointers or {})
