"""The whole game line by line, for screen readers, IDE consoles and dumb terminals."""

import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from minesweeper.coach.clicks.click_pages import NOT_COUNTED
from minesweeper.console.course import PlainCourse
from minesweeper.console.dialogue import (
    PAUSED,
    Command,
    Dialogue,
    go_to,
    help_command,
    not_a_command,
    obey,
    place_commands,
    reading_commands,
)
from minesweeper.console.prompts import is_yes
from minesweeper.console.reader import BadArguments, Listening, Reader, odds_of, square_from
from minesweeper.console.reports import (
    report_text,
    review_text,
    spoken_clicks,
    spoken_report,
    spoken_review,
)
from minesweeper.console.views import (
    Snapshot,
    Spoken,
    around_all,
    changed_since,
    drawn_board,
    snapshot,
)
from minesweeper.dealer.deal import DealError, check_dealable
from minesweeper.formats.text import capital, narrowed, quoted
from minesweeper.formats.typed_values import parse_mines, parse_size
from minesweeper.play.controller import Controller
from minesweeper.play.replies import NO_FIGURES_YET, Reply, refusal
from minesweeper.play.review import Review
from minesweeper.play.running_game import why_untimed
from minesweeper.play.signals import noting_signals
from minesweeper.rules.setup import LEVELS, Setup, usual_mines
from minesweeper.storage.files import typed_path

_Answer = TypeVar("_Answer")

_WELCOME = "Type learn for the course, which begins with the rules. Help says more."
_SAVED_GAME = "You have an unfinished game. Type resume to go on with it."
_FIRST_HELP = """\
A size is rows by columns, like 9 by 9, or a level: beginner, intermediate or expert.
Then comes the number of mines. Enter alone takes the usual answer.
Learn opens the course, which begins with the rules. Daily plays the board of the day.
Stats gives your progress, and quit leaves. In a game, help lists its commands."""


class _Elsewhere(Exception):
    """In place of an answer, the player has typed a place."""


def play_line_by_line(
    controller: Controller, setup: Setup, spoken: bool, place: str, topic: str | None
) -> None:
    """Until Q or the end of the input. Raises Stopped on a signal."""
    controller.board_stays_in_view = True
    controller.load()
    try:
        with noting_signals() as signals:
            dialogue = Dialogue(controller, signals, spoken)
            while place != "quit":
                controller.pause()
                dialogue.timed = None
                place, topic = _visit(place, topic, setup, dialogue), None
    except EOFError:
        print()  # the input ended on a prompt


def _visit(place: str, topic: str | None, setup: Setup, dialogue: Dialogue) -> str:
    """Return the next place."""
    controller = dialogue.controller
    if place == "learn":
        return PlainCourse(dialogue).run(topic)
    if place == "resume" and (reply := controller.resume()).failed:
        dialogue.tell(f"There is no game to resume: {reply.text}.")
    if place == "daily":
        reply = dialogue.carry_out(controller.start_daily())
        dialogue.tell(f"{capital(reply.text)}." if reply.failed else reply.text)
    if not controller.has_game:
        dialogue.tell(_SAVED_GAME if controller.saved_game else _WELCOME)
        try:
            controller.start_sized(_ask_setup(setup, dialogue))
        except _Elsewhere as elsewhere:
            return str(elsewhere)
    controller.unpause()
    return PlainGame(dialogue).run()


def _ask_setup(setup: Setup, dialogue: Dialogue) -> Setup:
    """Ask for the size and the mines; an empty line takes the usual. Raises _Elsewhere."""
    size = f"{setup.rows}x{setup.columns}"
    while True:
        rows, columns = _ask_until_valid("Size", size, _parse_size, dialogue)
        parse = partial(parse_mines, rows=rows, columns=columns)
        mines = _ask_until_valid("Mines", str(usual_mines(rows, columns)), parse, dialogue)
        try:
            check_dealable(chosen := setup.sized(rows, columns, mines))
        except DealError as error:
            dialogue.tell(refusal(error).text)
        else:
            return chosen


def _parse_size(text: str) -> tuple[int, int]:
    if text.lower() in LEVELS:
        rows, columns, _ = LEVELS[text.lower()]
        return rows, columns
    return parse_size(text.lower().replace("by", "x"))


def _ask_until_valid(
    what: str, usual: str, parse: Callable[[str], _Answer], dialogue: Dialogue
) -> _Answer:
    prompt = f"{what}, or Enter for {usual}: " if dialogue.spoken else f"{what} [{usual}]: "
    resume = Command("resume", partial(go_to, "resume"))
    commands = [*place_commands(), resume, help_command(_FIRST_HELP), dialogue.statistics_command()]
    while True:
        answer = narrowed(dialogue.ask(prompt)) or usual
        if reply := obey(commands, answer):
            if reply.onward:
                raise _Elsewhere(reply.onward)
            dialogue.tell(reply.text)
            continue
        try:
            return parse(answer)
        except ValueError as error:
            dialogue.tell(f"{what} {error}, not {quoted(answer)}.")


_SETS_NO_TIME = "This game sets no best time, because its clock has stopped with the board in view."
_KEYS = "ROW COL reveals, F ROW COL flags, M shows the mines, S starts anew, Q quits, ? helps."
_SPOKEN_KEYS = (
    "Type a row and a column, counted from 0, to reveal a square. "
    "Type next to hear a clue, or help for every command."
)
_RULES = """\
Reveal every square that is not a mine. A number tells how many mines touch its square.
With the bonus on, one hidden square wins at once. Rows and columns count from 0."""
# It has no layout and no symbols.
_SPOKEN_HELP = """\
Reveal every square that is not a mine. A clue tells how many mines touch its square.
With the bonus on, one hidden square wins at once. Rows and columns count from 0, from the top left.
To reveal a square, type its row, a space and its column.
The same on a clue that has all its flags reveals the rest around it.
Flag, then a row and a column, sets a flag or takes it off. On a clue whose hidden neighbours must \
all be mines, it flags them all.
After a move you hear the clues that it changed. Up needs 1 of 2 means that the clue above you \
still needs one mine, and touches two hidden squares.
Up, down, left and right move you, as does 2 up 1 left. Flag and reveal take such steps, as in \
flag left. Alone, they act where you are.
Next goes to the next unfinished clue. Clues lists the nearest, and clues all every one.
Look, then a row and a column, says a square and its neighbours.
Row or column, then a number, reads that line.
Hidden lists the hidden squares, and flags the flags. Repeat says the last answer again.
Status, or an empty line, says what is left and the time.
Hint gives a hint. More and back turn its pages. Undo takes back a move.
Odds, then a row and a column, gives the odds of a mine there.
Odds alone, or mines, adds those to what is read out, until you type it again.
Write, then a file name, saves the board.
After an ending, review grades your moves, clicks counts them, and again plays the same board.
Figures gives your speed and efficiency. ID gives the game ID of that board, to race a friend.
Continue plays on after a bonus win. Bonus off leaves that square out of the next games.
Pause stops the clock until your next line, and the game then sets no best time.
Learn opens the course. Daily plays the board of the day. Stats gives your progress.
New starts a new game. Quit leaves, and keeps a running game to resume.
To play by ear every time, run minesweeper settings set spoken yes. To stop, set it to no."""


class PlainGame:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._controller, self._spoken = (
            dialogue,
            dialogue.controller,
            dialogue.spoken,
        )
        self._keys = _SPOKEN_KEYS if self._spoken else _KEYS
        self._listening = Listening()

    @property
    def _cursor(self) -> int:
        """The square of the last move, look or step."""
        return self._listening.cursor

    def commands(self) -> list[Command]:
        """In the order of the help."""
        controller, cursor = self._controller, self._cursor
        is_running = controller.current.game.state == "running"
        reveal = "reveal a square; on a clue with its flags set, reveal the rest around it"
        mines = "show or hide the mines (x) and the bonus square ($)"
        hint = "a hint; ask again for more of it. After a loss, more of the verdict"
        game_id = "print the ID of the game that has just ended, to race a friend"
        figures = "the figures of the game that has just ended, and what they mean"
        pause = "stop the clock until your next line; the game then sets no best time"
        return [
            Command("# reveal", self._reveal, "ROW COL", reveal, takes_text=True),
            Command(
                "flag f",
                self._flag,
                "F ROW COL",
                "flag a square, or take the flag off",
                takes_text=True,
            ),
            Command("mines m", partial(controller.switch_mines, cursor), "M", mines),
            Command(
                "odds o",
                controller.switch_odds,
                "O",
                "show or hide the odds of a mine on each square",
            ),
            Command("hint why t", self._hint, "T", hint),
            Command("more", self._more),
            Command("back before b", self._page_before, "B", "the page before"),
            Command("undo u", controller.undo, "U", "take back the last move"),
            Command("write w", self._write, "W FILE", "write the board to a file", takes_text=True),
            Command("continue c", controller.play_on, "C", "play on after a bonus win"),
            Command(
                "bonus",
                self._bonus,
                "bonus off",
                "leave the bonus square out of the next games",
                takes_text=True,
            ),
            Command("review r", self._review, "R", "review the game that has just ended"),
            Command("clicks", self._clicks),
            Command("again a", self._again, "A", "after an ending, play the same board again"),
            Command("id i", partial(controller.share, lambda _, text: Reply(text)), "I", game_id),
            Command("figures n", self._figures, "N", figures),
            Command("new s", self._new_game, "S", "start a new game"),
            Command("pause p", self._pause, "pause", pause),
            *place_commands(),
            *reading_commands(self._reader, self._listening),
            Command(
                "odds o",
                self._odds,
                "odds ROW COL",
                "give the odds of a mine on one square",
                takes_text=True,
            ),
            Command("status ", lambda: Reply(changed=True)),
            Command("help ?", self._help, takes_text=True),
            self._dialogue.statistics_command(PAUSED if is_running else ""),
        ]

    def run(self) -> str:
        """Play until a place is typed, and return it."""
        self._dialogue.timed = self._controller
        self._dialogue.tell(self._keys)
        self._answer(Reply(changed=True), None)
        while not (place := self.enter(self._next_line())):
            pass
        return str(place)

    def enter(self, line: str) -> object:
        """Return the place that the line leads to, if any."""
        before = snapshot(self._controller)
        reply = obey(self.commands(), line) or Reply(f"{not_a_command(line)} {self._keys}")
        if reply.onward is None:
            reply = self._dialogue.carry_out(reply)
            self._answer(reply, None if reply.new_game else before)
        return reply.onward

    def _next_line(self) -> str:
        """First it says so, if the game has just lost its chance of setting a time."""
        current = self._controller.current
        if current.stopped_in_view and not current.is_told_of_the_stop:
            current.is_told_of_the_stop = True
            if not why_untimed(current.record()._replace(stopped_in_view=False)):
                self._dialogue.tell(_SETS_NO_TIME)
        return self._dialogue.ask("> ")

    def _answer(self, reply: Reply, before: Snapshot | None) -> None:
        """`before` is None for a game that has yet to be shown."""
        controller = self._controller
        self._catch_up()
        listening, game, tell = self._listening, controller.current.game, self._dialogue.tell
        if before is None:
            listening.cursor = controller.current.resting_square
            listening.start_afresh()
        elif reply.changed:
            listening.cursor = listening.cursor if reply.square is None else reply.square
            listening.forget(around_all(game.grid, changed_since(before, game)))
        if not reply.changed:
            tell(reply.text)
        elif self._spoken:
            tell(
                *Spoken(controller, self._cursor).board(before, reply.text),
                *self._notes(before is None),
            )
        else:
            tell(*drawn_board(controller, reply.text), *self._notes(before is None))

    def _catch_up(self) -> None:
        self._controller.jobs.begin_frame()
        self._controller.update()
        while self._controller.jobs.pending:
            self._dialogue.wait()
            self._controller.update()

    def _notes(self, is_new: bool) -> list[str]:
        """What follows the board."""
        controller, current, ending = (
            self._controller,
            self._controller.current,
            self._controller.ending,
        )
        if ending is None:
            notes = [controller.course_note, controller.forewarning]
            if current.start_square is not None:
                start = f"Start at {current.game.grid.name(current.start_square)}"
                notes = [
                    controller.challenge_note,
                    f"{start}: its reveal starts the clock.",
                    *notes,
                ]
            return notes if is_new else []
        note = f"{ending.rank} {ending.time_note}".strip()
        notes = [self._page(), note]
        if current.day:
            result = self._dialogue.carry_out(ending.daily_result(controller.jobs, Reply))
            notes += [result.text, ending.daily_note]
        if controller.course_note:
            notes.append(f"{controller.course_note} Type learn to go on.")
        if ending.is_by_the_bonus and controller.offers_no_bonus:
            notes.append("Type bonus off to play without it from now on.")
        is_spared = ending.is_a_newcomers and ending.measures
        figures = " Type figures for this game's figures." if is_spared else ""
        return [*notes, self._next_steps() + figures]

    def _next_steps(self) -> str:
        """After an ending. A screen reader takes a lone A for the article, so it is given words."""
        can_play_on = self._controller.current.game.can_play_on
        if self._spoken:
            play_on = "continue to play on without the bonus, " if can_play_on else ""
            return f"Type {play_on}new for a new game, again for this board, review, or quit."
        play_on = "C plays on without the bonus, " if can_play_on else ""
        others = "S starts a new game, A this one again, R reviews it, I gives its ID, Q quits."
        return play_on + others

    def _page(self) -> str:
        """With the ways to turn it."""
        if (pager := self._controller.pager) is None or pager.count == 1:
            return pager.page.text.strip() if pager else ""
        page, has_a_page_before = f"Page {pager.number} of {pager.count}", pager.number > 1
        if self._spoken:
            offers = ["more"] if pager.has_more else []
            offers += ["back"] if has_a_page_before else []
            return f"{pager.page.text} {page}. Type {' or '.join(offers)}."
        offers = ["T for more"] if pager.has_more else []
        offers += ["B for the page before"] if has_a_page_before else []
        return f"{pager.page.text} ({page}: {', '.join(offers)})"

    def _reader(self) -> Reader:
        controller = self._controller
        solution = controller.solution
        return Reader(controller.current.game, controller.current.mines_shown, solution)

    def _square(self, text: str, what: str, start: str = "") -> int:
        if self._controller.ending:
            raise BadArguments(f"The game is over. {self._next_steps()}")
        return square_from(text, self._controller.current.game.grid, self._cursor, what, start)

    # The commands

    def _reveal(self, text: str) -> Reply:
        return self._controller.move("reveal", self._square(text or "here", "A reveal"))

    def _flag(self, text: str) -> Reply:
        return self._controller.move("flag", self._square(text or "here", "A flag", "F "))

    def _odds(self, text: str) -> Reply:
        index, current = self._square(text, "Odds", "odds "), self._controller.current
        if current.protected or current.start_square is not None:
            return Reply(current.first_reveal_note)
        if current.game.is_revealed(index):
            return Reply(f"{capital(self._reader().square(index))}, and already revealed.")
        grid = current.game.grid
        return self._controller.look_at_odds(lambda solution: Reply(odds_of(grid, solution, index)))

    def _hint(self) -> Reply:
        if (ending := self._controller.ending) and ending.won:
            return Reply(f"The game is over. {self._next_steps()}")
        reply = self._dialogue.carry_out(self._controller.hint(self._cursor))
        self._catch_up()
        return Reply(self._page()) if self._controller.pager else reply

    def _more(self) -> Reply:
        """It never begins a hint, which is an assist."""
        if self._controller.pager:
            return self._hint()
        return Reply(self._listening.next_clue(self._reader()))

    def _page_before(self) -> Reply:
        self._controller.turn_page(-1)
        return Reply(self._page() or "Nothing is being explained.")

    def _write(self, name: str) -> Reply:
        name = name or self._dialogue.ask("File name: ")
        exists = os.path.isfile(typed_path(name))
        if exists and not is_yes(self._dialogue.ask(f"Replace {quoted(name)}? (y/n) ")):
            return Reply("Nothing was written.")
        return self._controller.write(name, self._cursor)

    def _bonus(self, text: str) -> Reply:
        if text.lower() != "off":
            return Reply("Type bonus off to leave it out. Starting with --bonus brings it back.")
        return self._controller.turn_off_bonus()

    def _review(self) -> Reply:
        as_text = spoken_review if self._spoken else review_text
        offer = "\nType clicks for where the clicks went." if self._spoken else ""
        return self._controller.review(
            lambda record: Reply(as_text(Review(record).grade()) + offer)
        )

    def _clicks(self) -> Reply:
        as_text = spoken_clicks if self._spoken else Review.clicks_text
        return self._controller.review(lambda record: Reply(as_text(Review(record)) or NOT_COUNTED))

    def _again(self) -> Reply:
        """There is no cursor to show the one first reveal that is still sure to be safe."""
        reply, current = self._controller.again(), self._controller.current
        if reply.changed and current.start_square is None:
            return reply._replace(text=f"{reply.text} {current.first_reveal_note}".strip())
        return reply

    def _figures(self) -> Reply:
        if (ending := self._controller.ending) is None:
            return Reply(NO_FIGURES_YET)
        return Reply((spoken_report if self._spoken else report_text)(ending.figures_report()))

    def _new_game(self) -> Reply:
        reply = self._dialogue.carry_out(self._controller.new_game())
        return reply._replace(text=reply.text or "A new game.")

    def _pause(self) -> Reply:
        if self._controller.current.game.state != "running":
            return Reply("The clock is not running.")
        self._dialogue.pause()
        return Reply(PAUSED)

    def _help(self, _: str) -> Reply:
        table = [f"  {each.usage:<14}{each.help}" for each in self.commands() if each.help]
        drawn = "\n".join(
            [_RULES, *table, "An empty line prints the board again, and repeat the last answer."]
        )
        return Reply(_SPOKEN_HELP if self._spoken else drawn)
