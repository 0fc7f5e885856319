"""A race against a ghost: another game on the same board, from the same first reveal."""

from bisect import bisect
from math import ceil

from minesweeper.formats.board import Board
from minesweeper.play.running_game import RunningGame
from minesweeper.rules.game import Game
from minesweeper.rules.measures import ThreeBV, measure
from minesweeper.rules.record import Ghost, Origin, Outcome, Record, record_of

_MOST_STEPS = 200  # of a ghost, since it is saved with every move; a bar has far fewer cells


def race_against(other: Record) -> Record:
    """Without the bonus, which would end a race by luck. Raises ValueError."""
    assert other.layout is not None, "a game that has ended was dealt"
    layout = other.layout.without_bonus()
    game, board = Game.of(layout), ThreeBV(layout)
    solved, start, began, progress = board.reveal(layout.revealed), None, 0.0, []
    for move in other.moves:
        square = game.grid.index(*move.square)
        targets = game.targets(move.kind, square)
        changed = game.apply(move.kind, square)
        if changed and move.kind != "flag":
            if start is None:  # after a chord, the start is one of the squares that it revealed
                start, began = targets[0], move.seconds
            solved += board.reveal(changed)
            progress.append((round(move.seconds - began, 3), solved))
    if start is None or start in layout.mines:
        raise ValueError("it revealed no safe square, so there is nothing to race")
    steps = progress[:: -ceil(len(progress) / _MOST_STEPS)][::-1]
    ghost = Ghost(measure(other, game).seconds, game.cleared, tuple(steps))
    return record_of(layout, Origin.RACE)._replace(dealt_for=start, even_start=True, ghost=ghost)


def evenly_started(board: Board, origin: Origin) -> Record:
    """A game ID's opening stays hidden until its reveal starts the clock. Raises BoardError."""
    record = record_of(board.layout(), origin)
    if board.first_click is None:
        return record
    layout = board.mines_only()
    return record._replace(
        layout=layout, dealt_for=layout.grid.index(*board.first_click), even_start=True
    )


def solved_by(ghost: Ghost, seconds: float) -> int:
    steps = bisect(ghost.progress, seconds, key=lambda step: step[0])
    return ghost.progress[steps - 1][1] if steps else 0


class Race:
    """The 3BV that the player and the ghost have solved. The player's is kept up move by move."""

    def __init__(self, running: RunningGame, ghost: Ghost) -> None:
        assert running.game.layout is not None, "a race's board is dealt"
        self.ghost, self._running, self._layout = ghost, running, running.game.layout
        self._board = ThreeBV(self._layout)
        self.total, self.by_player = self._board.total, 0
        self._moves: object = None  # those that it has caught up with
        self._revealed: set[int] = set()

    @property
    def by_ghost(self) -> int:
        has_begun = self._running.game.state != "ready"
        return solved_by(self.ghost, self._running.seconds) if has_begun else 0

    @property
    def status(self) -> str:
        """In tens, and no finer: an exact count would tell a lone clue from an edge."""
        theirs, yours = (
            10 * (10 * min(solved, self.total) // self.total)
            for solved in (self.by_ghost, self.by_player)
        )
        text = f"The ghost has solved {theirs}% of the board, and you {yours}%."
        return text if self._running.game.state == "running" else ""

    def catch_up(self) -> None:
        if self._running.moves is not self._moves:
            revealed = self._running.game.revealed()
            if not revealed >= self._revealed:  # a move was taken back
                self._board, self.by_player, self._revealed = ThreeBV(self._layout), 0, set()
            self.by_player += self._board.reveal(revealed - self._revealed)
            self._moves, self._revealed = self._running.moves, revealed


def race_note(record: Record) -> str:
    """Before the start, what there is to beat; after the ending, how it went."""
    assert record.ghost is not None
    cleared = record.outcome is Outcome.WON
    ghost, theirs = record.ghost, f"{record.ghost.seconds:.3f} s"
    reached = f"stopped after {theirs}, with {solved_by(ghost, ghost.seconds + 1)} 3BV solved"
    if record.outcome.unfinished:
        return f"The time to beat is {theirs}." if ghost.cleared else f"The ghost {reached}."
    if not ghost.cleared:
        result = "You beat the ghost, which" if cleared else "Neither finished: the ghost"
        return f"{result} {reached}."
    if not cleared:
        return f"The ghost won, in {theirs}."
    lead = round(ghost.seconds - record.seconds, 3)
    if not lead:
        return f"A dead heat with the ghost, at {theirs}."
    return (
        f"You beat the ghost by {lead:.3f} s."
        if lead > 0
        else f"The ghost beat you by {-lead:.3f} s."
    )
