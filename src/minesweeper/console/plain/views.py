"""The two ways in which plain play shows a game: drawn, or spoken."""

from typing import NamedTuple

from minesweeper.coach.grading.grades import Grade
from minesweeper.coach.grading.review import describe, pauses_worth_a_line, summary
from minesweeper.console.plain.readings import Reader
from minesweeper.console.reports import clicks_text, draw_marks, draw_odds, for_the_ear, review_text
from minesweeper.formats.places import name_area, name_squares
from minesweeper.formats.text import capital, clock_text
from minesweeper.play import wording
from minesweeper.play.commands import Commands
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.report import figure_texts
from minesweeper.play.reports.ending import Ending, ending_of
from minesweeper.play.rivals.race import race_status
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import game_after
from minesweeper.rules.record import Record
from minesweeper.rules.words import plural

START_MARK = "S"

_MOST_NAMED = 8  # squares in one line: as many as a chord can reveal without an opening


class Snapshot(NamedTuple):
    """What was so before a command, to tell what it changed."""

    in_hand: RunningGame
    marks: bytes
    moves: int
    mines_shown: bool
    odds_on: bool


def snapshot(commands: Commands) -> Snapshot:
    in_hand = commands.in_hand
    marks = bytes(in_hand.game.marks)
    return Snapshot(in_hand, marks, len(in_hand.moves), commands.mines_shown, commands.odds_on)


def reader_of(commands: Commands) -> Reader:
    solution = commands.advisor.solution if commands.shows_odds else None
    return Reader(commands.in_hand.game, commands.mines_shown, solution)


class Drawn:
    def __init__(self, commands: Commands) -> None:
        self.commands = commands

    def board(self, before: Snapshot | None, message: str) -> list[str]:
        commands, in_hand = self.commands, self.commands.in_hand
        game, grid, solution = in_hand.game, in_hand.game.grid, commands.advisor.solution
        tag = commands.tag
        status = (
            f"Minesweeper {grid.rows}x{grid.columns}   Mines {game.mines_left}   "
            f"Time {clock_text(in_hand.seconds)}   {tag}"
        ).rstrip()
        marks = [game.look(index, commands.mines_shown) for index in range(grid.size)]
        if in_hand.start_square is not None:
            marks[in_hand.start_square] = START_MARK
        if commands.shows_odds and solution:
            drawing = draw_odds(grid, marks, solution)
        else:
            drawing = draw_marks(grid, marks)
        lines = [status, race_status(in_hand), *drawing.splitlines()]
        if commands.odds_on and in_hand.protected:
            lines.append(wording.first_reveal(in_hand))
        if game.over:
            ending = ending_of(commands.keeper)
            time, bonus = f"Time {ending.time}.", ending.bonus_note
            news = ["You win!", bonus, time] if ending.won else ["You lose.", time, bonus]
            lines += [" ".join(filter(None, news)), _figures(ending, commands)]
        return [*lines, message]

    def review(self, record: Record, grades: list[Grade | None]) -> list[str]:
        return review_text(record, grades).splitlines()


class Spoken:
    """It draws nothing, and says only what has changed."""

    def __init__(self, commands: Commands) -> None:
        self.commands = commands

    def board(self, before: Snapshot | None, message: str) -> list[str]:
        in_hand = self.commands.in_hand
        if before is None or before.in_hand is not in_hand:
            parts = [message, self._status()]
        elif len(in_hand.moves) > before.moves:
            parts = [self._move(before), message]
        elif len(in_hand.moves) < before.moves:
            parts = [message, self._undone(before)]
        elif self.commands.mines_shown != before.mines_shown:
            return [f"{self._mines()} {message}".strip()]
        elif self.commands.odds_on != before.odds_on:
            return [f"{self._odds()} {message}".strip()]
        else:
            parts = [message, self._status()]
        if not in_hand.game.over:
            return [" ".join(filter(None, parts))]
        ending = ending_of(self.commands.keeper)
        figures = _figures(ending, self.commands)
        return [
            " ".join(filter(None, [*parts, self._ending(ending)])),
            figures and for_the_ear(figures),
        ]

    def review(self, record: Record, grades: list[Grade | None]) -> list[str]:
        return spoken_review(record, grades)

    def _status(self) -> str:
        in_hand, game = self.commands.in_hand, self.commands.in_hand.game
        size = f"{plural(game.grid.rows, 'row')} by {plural(game.grid.columns, 'column')}"
        parts = [f"{size}, {plural(game.mines, 'mine')}."]
        if not game.over:
            if game.revealed() or game.flags():
                parts += [self._safe_left(), self._flags_left()]
            else:
                parts.append("Nothing is revealed yet.")
            parts += filter(None, [race_status(in_hand)])
            if game.state == "running":
                parts.append(f"Time {time_in_words(in_hand.seconds)}.")
        if self.commands.tag:
            parts.append(f"{self.commands.tag}.")
        return " ".join(parts)

    def _move(self, before: Snapshot) -> str:
        game, move = self.commands.in_hand.game, self.commands.in_hand.moves[-1]
        changed = self._changed(before)
        if move.kind == "flag":
            return f"{Reader(game).flags_changed(changed)} {self._flags_left()}"
        if game.exploded:
            verb = "is a mine" if len(game.exploded) == 1 else "are mines"
            return f"{capital(name_squares(game.grid, game.exploded))} {verb}."
        # A win flags the last mines, which is no news.
        revealed = [index for index in changed if game.is_revealed(index)]
        text = self._revealed(game.grid.index(*move.square), revealed)
        return text if game.over else f"{text} {self._safe_left()}"

    def _revealed(self, chosen: int, revealed: list[int]) -> str:
        game = self.commands.in_hand.game
        reader, area = Reader(game), name_area(game.grid, revealed)
        if chosen in revealed and len(revealed) > 1:
            more = plural(len(revealed) - 1, "more square")
            return f"{capital(reader.square(chosen))}, and opens {more} within {area}."
        if len(revealed) > _MOST_NAMED:
            return f"The chord opens {len(revealed)} squares within {area}."
        return " ".join(f"{capital(reader.square(index))}." for index in revealed)

    def _undone(self, before: Snapshot) -> str:
        game, changed = self.commands.in_hand.game, self._changed(before)
        hidden = [index for index in changed if chr(before.marks[index]).isdigit()]
        if len(hidden) == 1:
            return f"{capital(game.grid.name(hidden[0]))} is hidden again. {self._safe_left()}"
        if hidden:
            return f"{len(hidden)} squares are hidden again. {self._safe_left()}"
        if changed:
            return f"{Reader(game).flags_changed(changed)} {self._flags_left()}"
        return self._safe_left()  # the move hit a mine, and uncovered nothing

    def _changed(self, before: Snapshot) -> list[int]:
        marks = self.commands.in_hand.game.marks
        return [index for index, mark in enumerate(before.marks) if mark != marks[index]]

    def _safe_left(self) -> str:
        game = self.commands.in_hand.game
        left = game.grid.size - game.mines - len(game.revealed())
        return f"{plural(left, 'safe square')} left."

    def _flags_left(self) -> str:
        left = self.commands.in_hand.game.mines_left
        if left < 0:
            return f"{plural(-left, 'flag')} more than there are mines."
        return f"{plural(left, 'mine')} left."

    def _mines(self) -> str:
        game = self.commands.in_hand.game
        if not self.commands.mines_shown:
            return "The mines are no longer shown."
        text = "The mines are shown: look, row and column now name them."
        bonus = game.layout.bonus if game.layout else None
        if bonus is None or game.is_revealed(bonus):
            return text
        return f"{text} The bonus square is {game.grid.name(bonus)}."

    def _odds(self) -> str:
        if not self.commands.odds_on:
            return "The odds are off."
        text = "The odds are on: look, row and column now give them."
        in_hand = self.commands.in_hand
        return f"{text} {wording.first_reveal(in_hand)}" if in_hand.protected else text

    def _ending(self, ending: Ending) -> str:
        in_hand = self.commands.in_hand
        time = f"Time {time_in_words(in_hand.seconds)}."
        if not ending.won:
            return f"You lose. {time} {ending.bonus_note}".strip()
        return f"You win by the bonus! {time}" if in_hand.game.can_play_on else f"You win! {time}"


def spoken_review(
    record: Record, grades: list[Grade | None], every_move: bool = False
) -> list[str]:
    """The totals, the moves that there is something to say about, and the pauses."""
    lines = []
    for number, (move, grade) in enumerate(zip(record.moves, grades), 1):
        reason = f"{grade.text} {grade.why}".strip() if grade else ""
        if reason or every_move:
            lines.append(f"Move {number}, {describe(move, grade)}. {reason}".strip())
    for pause in pauses_worth_a_line(record):
        proof = " ".join(page.text for page in pause.pages)
        wait = time_in_words(pause.seconds)
        lines.append(f"You paused for {wait} before move {pause.number}. {proof}")
    graded = sum(grade is not None for grade in grades)
    others = f"{len(grades) - graded} with no grade, " if graded < len(grades) else ""
    measures = measure(record, game_after(record))
    clicks = clicks_text(record, measures).replace(" - ", " less ").replace(" = ", " is ")
    figures = f"{for_the_ear(', '.join(figure_texts(measures)))} {clicks}".strip()
    return [f"{plural(len(grades), 'move')}: {others}{summary(grades)}", figures, *lines]


def _figures(ending: Ending, commands: Commands) -> str:
    parts = [", ".join(ending.figures(commands.aftermath.fewest)), ending.today]
    return " ".join(f"{part}." for part in parts if part)


def time_in_words(seconds: float) -> str:
    """A screen reader takes 1:05 for a time of day."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    amounts = (hours, "hour"), (minute, "minute"), (second, "second")
    return " ".join(plural(count, unit) for count, unit in amounts if count) or "0 seconds"
