"""What both front ends say about a game: its ending, its figures, and the like."""

from minesweeper.formats.text import capital, clock_text
from minesweeper.play.game_in_hand import GameInHand
from minesweeper.play.keeper import Keeper
from minesweeper.play.standing import why_untimed
from minesweeper.rules.game import Game
from minesweeper.rules.measures import three_bv

SAME_BOARD = "The same board again, from the start."
NO_REVIEW_YET = "A review comes after the ending."
NO_ID_YET = "The game ID comes after the ending."
ENDS_THE_TRY = "A new game ends your try at the daily board."
NEW_BEST = "New best time!"
DEALING = "Dealing a board..."


def first_reveal(in_hand: GameInHand) -> str:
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


def headline(in_hand: GameInHand) -> str:
    game = in_hand.game
    if game.state == "lost":
        return f"You lose. Time {clock_text(in_hand.seconds)}. {bonus_note(game)}".strip()
    return " ".join(filter(None, ["You win!", bonus_note(game), f"Time {in_hand.seconds:.3f} s."]))


def bonus_note(game: Game) -> str:
    if game.state == "lost" and game.bonus_found:
        return "The bonus you found still stands."
    return "You found the bonus square." if game.can_play_on else ""


def figures(in_hand: GameInHand) -> str:
    """Empty unless the board is cleared."""
    game = in_hand.game
    return (
        ", ".join(measures(game, in_hand.seconds, len(in_hand.moves))) + "." if game.cleared else ""
    )


def measures(game: Game, seconds: float, moves: int) -> list[str]:
    """3BV, its rate and the efficiency, of a game as it stands."""
    layout = game.layout
    assert layout is not None
    total = three_bv(layout)
    solved = total if game.cleared else three_bv(layout, game.revealed())
    parts = [f"3BV {total if solved == total else f'{solved}/{total}'}"]
    # What a board file gave away was not the player's work.
    earned = solved - (three_bv(layout, layout.revealed) if layout.revealed else 0)
    if seconds:
        parts.append(f"3BV/s {earned / seconds:.2f}")
    if moves:
        parts.append(f"Efficiency {earned / moves:.0%}")
    return parts


def is_new_best(keeper: Keeper) -> bool:
    in_hand, best = keeper.in_hand, keeper.time_to_beat
    if in_hand is None or in_hand.game.state != "won" or why_untimed(in_hand.record()):
        return False
    return not keeper.history.is_behind and (best is None or in_hand.seconds < best)


def time_note(keeper: Keeper) -> str:
    """For a win: that its time is a new best, or why it does not count."""
    in_hand, best = keeper.in_hand, keeper.time_to_beat
    if in_hand is None or in_hand.game.state != "won":
        return ""
    if reason := why_untimed(in_hand.record()):
        return f"The time does not count: {reason}."
    if keeper.history.is_behind:
        return "The time will count once it can be saved."
    if is_new_best(keeper):
        return NEW_BEST if best is None else f"{NEW_BEST} The old one was {best:.3f} s."
    return f"Your best is {best:.3f} s."
