"""The two ways in which plain play shows what a command has done: drawn, or spoken."""

from typing import NamedTuple

from minesweeper.console.reader import Reader, no_clues
from minesweeper.console.reports import draw_marks, draw_odds
from minesweeper.console.speech import for_the_ear, time_in_words
from minesweeper.formats.places import name_area, name_squares
from minesweeper.formats.text import capital, clock_text
from minesweeper.play.controller import Controller
from minesweeper.play.ending import Ending
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Grid
from minesweeper.rules.words import plural

START_MARK = "S"

_MOST_TOLD = 8  # clues after a move
_FEW_LEFT = 5  # from here on, a move says how many are left


class Snapshot(NamedTuple):
    """What was so before a command, to tell what it changed."""

    marks: bytes
    moves: int
    mines_shown: bool
    odds_on: bool


def snapshot(controller: Controller) -> Snapshot:
    current = controller.current
    return Snapshot(
        bytes(current.game.marks), len(current.moves), current.mines_shown, controller.odds_on
    )


def changed_since(before: Snapshot, game: Game) -> list[int]:
    return [index for index, mark in enumerate(before.marks) if mark != game.marks[index]]


def around_all(grid: Grid, squares: list[int]) -> set[int]:
    """These squares, and those beside them."""
    return set(squares).union(*[grid.around[square] for square in squares])


def drawn_board(controller: Controller, message: str) -> list[str]:
    current, game, ending = controller.current, controller.current.game, controller.ending
    grid, clock = game.grid, f"Time {clock_text(current.seconds)}"
    status = f"Minesweeper {grid.rows}x{grid.columns}   Mines {game.mines_left}   {clock}"
    marks = [game.look(index, current.mines_shown) for index in range(grid.size)]
    if current.start_square is not None:
        marks[current.start_square] = START_MARK
    solution = controller.solution
    drawing = draw_odds(grid, marks, solution) if solution else draw_marks(grid, marks)
    race = controller.race.status if controller.race else ""
    lines = [f"{status}   {controller.tag}".rstrip(), race, *drawing.splitlines()]
    if controller.odds_on and current.protected:
        lines.append(current.first_reveal_note)
    if ending:
        time, bonus = f"Time {ending.time}.", ending.bonus_note
        news = ["You win!", bonus, time] if ending.won else ["You lose.", time, bonus]
        lines += [" ".join(filter(None, news)), ending.bonus_mark_note, _figures(ending)]
    return [*lines, message]


class Spoken:
    """What a command has changed, in words. Of a game that is new, it says how things stand."""

    def __init__(self, controller: Controller, cursor: int) -> None:
        self._cursor = cursor
        self._controller, self._current, self._game = (
            controller,
            controller.current,
            controller.current.game,
        )

    def board(self, before: Snapshot | None, message: str) -> list[str]:
        moves, ending = len(self._current.moves), self._controller.ending
        if before and moves > before.moves:
            parts = [self._move(before), message]
        elif before and moves < before.moves:
            parts = [message, self._undone(before)]
        elif before and self._current.mines_shown != before.mines_shown:
            return [f"{self._mines()} {message}".strip()]
        elif before and self._controller.odds_on != before.odds_on:
            return [f"{self._odds()} {message}".strip()]
        else:
            parts = [message, self._status()]
        if ending is None:
            return [" ".join(filter(None, parts))]
        figures = _figures(ending)
        return [
            " ".join(filter(None, [*parts, self._ending(ending)])),
            figures and for_the_ear(figures),
        ]

    def _status(self) -> str:
        game, race = self._game, self._controller.race
        size = f"{plural(game.grid.rows, 'row')} by {plural(game.grid.columns, 'column')}"
        parts = [f"{size}, {plural(game.mines, 'mine')}."]
        if not game.over:
            if game.revealed() or game.flags():
                parts += [self._safe_left(), self._flags_left()]
            else:
                parts.append("Nothing is revealed yet.")
            parts += [race.status] if race and race.status else []
            if game.state == "running":
                parts.append(f"Time {time_in_words(self._current.seconds)}.")
        if self._controller.tag:
            parts.append(f"{self._controller.tag}.")
        return " ".join(parts)

    def _move(self, before: Snapshot) -> str:
        game, move, reader = self._game, self._current.moves[-1], Reader(self._game)
        changed, chosen = changed_since(before, game), game.grid.index(*move.square)
        if game.exploded:
            verb = "is a mine" if len(game.exploded) == 1 else "are mines"
            return f"{capital(name_squares(game.grid, game.exploded))} {verb}."
        if move.kind == "flag":
            done = f"From that clue, flagged {reader.places(changed, chosen)}."
            done = reader.flags_changed(changed) if chosen in changed else done
            left = self._flags_left() if game.mines_left <= _FEW_LEFT else ""
        else:
            # A win flags the last mines, which is no news.
            done = self._revealed(chosen, [index for index in changed if game.is_revealed(index)])
            left = self._safe_left() if self._count_safe() <= _FEW_LEFT else ""
        return done if game.over else " ".join(filter(None, [done, self._clues(changed), left]))

    def _revealed(self, chosen: int, revealed: list[int]) -> str:
        game, reader = self._game, Reader(self._game)
        if revealed == [chosen]:
            return f"{capital(reader.square(chosen))}."
        area = name_area(game.grid, revealed)
        if chosen in revealed:
            more = plural(len(revealed) - 1, "more square")
            return f"{capital(reader.square(chosen))}, and opens {more} within {area}."
        if set(game.grid.around[chosen]).issuperset(revealed):
            return f"From that clue, revealed {reader.places(sorted(revealed), chosen)}."
        return f"Opens {len(revealed)} squares within {area}."

    def _clues(self, changed: list[int]) -> str:
        """The unfinished ones that have changed, by nearness alone: no order gives a move away."""
        reader, cursor = Reader(self._game), self._cursor
        clues = reader.unfinished_clues(cursor, around_all(self._game.grid, changed))
        if not clues:
            is_stuck = self._game.revealed() and not reader.unfinished_clues(cursor)
            return no_clues(reader, cursor) if is_stuck else ""
        more = f" Type next for {len(clues) - _MOST_TOLD} more." if len(clues) > _MOST_TOLD else ""
        return reader.needs(clues[:_MOST_TOLD], cursor) + more

    def _undone(self, before: Snapshot) -> str:
        game, changed = self._game, changed_since(before, self._game)
        hidden = [index for index in changed if chr(before.marks[index]).isdigit()]
        if len(hidden) == 1:
            return f"{capital(game.grid.name(hidden[0]))} is hidden again. {self._safe_left()}"
        if hidden:
            return f"{len(hidden)} squares are hidden again. {self._safe_left()}"
        if changed:
            return f"{Reader(game).flags_changed(changed)} {self._flags_left()}"
        return self._safe_left()  # the move hit a mine, and uncovered nothing

    def _count_safe(self) -> int:
        return self._game.grid.size - self._game.mines - len(self._game.revealed())

    def _safe_left(self) -> str:
        return f"{plural(self._count_safe(), 'safe square')} left."

    def _flags_left(self) -> str:
        left = self._game.mines_left
        if left < 0:
            return f"{plural(-left, 'flag')} more than there are mines."
        return f"{plural(left, 'mine')} left."

    def _mines(self) -> str:
        game = self._game
        if not self._current.mines_shown:
            return "The mines are no longer shown."
        text = "The mines are shown: look, row and column now name them."
        bonus = game.layout.bonus if game.layout else None
        if bonus is None or game.is_revealed(bonus):
            return text
        return f"{text} The bonus square is {game.grid.name(bonus)}."

    def _odds(self) -> str:
        if not self._controller.odds_on:
            return "The odds are off."
        text = "The odds are on: look, row and column now give them."
        return f"{text} {self._current.first_reveal_note}" if self._current.protected else text

    def _ending(self, ending: Ending) -> str:
        time = f"Time {time_in_words(self._current.seconds)}."
        if not ending.won:
            return f"You lose. {time} {ending.bonus_note}".strip()
        return f"You win by the bonus! {time}" if self._game.can_play_on else f"You win! {time}"


def _figures(ending: Ending) -> str:
    parts = [", ".join(ending.figures), ending.today]
    return " ".join(f"{part}." for part in parts if part)
