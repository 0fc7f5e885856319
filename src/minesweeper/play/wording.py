"""What both front ends say about a game that is not over."""

from minesweeper.formats.text import capital
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.rules.game import Game

SAME_BOARD = "The same board again, from the start."
NO_REVIEW_YET = "A review comes after the ending."
NO_FIGURES_YET = "The figures come after the ending."
NO_ID_YET = "The game ID comes after the ending."
SWITCH_KEYBOARD = "The keys are Latin letters: switch your keyboard to those."
DEALING = "Dealing a board..."


def first_reveal(in_hand: RunningGame) -> str:
    """Where a first reveal is sure to be safe; empty if nowhere, or if it has been made."""
    if in_hand.protected:
        return "The first reveal is always safe, on any square."
    if in_hand.protected_square is None:
        return ""
    square = in_hand.game.grid.name(in_hand.protected_square)
    if in_hand.start_square is not None:
        return f"This board starts at {square}. Reveal that square first."
    promise = " No-guess holds only from there." if in_hand.setup.no_guess else ""
    return f"The mines are dealt, so only {square} is protected as a first reveal.{promise}"


def in_the_course(in_hand: RunningGame) -> str:
    """Before one of its games, what it takes; after a win, whether that was done."""
    game, setup = in_hand.game, in_hand.setup
    if game.state == "ready" and not in_hand.assists:
        # No lesson before the normal game has spoken of the total.
        is_normal = setup.no_guess and setup.difficulty == "normal"
        tip = " Once all mines are found, the rest is safe." if is_normal else ""
        return f"For the course, win with no hint, odds, undo or look at the mines.{tip}"
    if not game.cleared:
        return ""
    if in_hand.assists:
        return "It was assisted, so it does not count for the course."
    return "That wins this stage of the course."


def refusal(error: Exception) -> str:
    return f"{capital(str(error))}."


def why_nothing(game: Game, kind: str, index: int) -> str:
    """Why a move would change nothing."""
    if not game.is_revealed(index):
        return "" if kind == "chord" else "That square is flagged. Take the flag off to reveal it."
    marks = [game.look(neighbour) for neighbour in game.grid.around[index]]
    if "-" not in marks:
        return "That square is already revealed."
    if kind == "flag":
        return "That square is revealed, and its hidden neighbours need not all be mines."
    clue = game.look(index)
    return f"To chord, a {clue} needs that many flags around it; this one has {marks.count('F')}."
