"""The course and its lessons, line by line: drawn, or spoken. Neither repeats itself."""

from collections.abc import Callable
from functools import partial
from math import ceil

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
from minesweeper.console.reader import Listening, Reader, read_clues, square_from
from minesweeper.console.reports import draw_marks
from minesweeper.console.speech import aloud, time_in_words
from minesweeper.course.course import DRILLS, NUMBERS, TOPICS, Course, Entry, topic_named
from minesweeper.course.lesson import (
    GOAL,
    SEEN_AT_A_GLANCE,
    KeyNames,
    Lesson,
    LessonCommand,
    LessonView,
)
from minesweeper.course.progress import TO_LEARN
from minesweeper.formats.places import name_squares
from minesweeper.formats.text import capital, clock_text, narrowed, quoted
from minesweeper.play.replies import Reply
from minesweeper.rules.game import Game
from minesweeper.rules.words import plural

TYPED_KEYS = KeyNames(flag="F", hint="T", typed=True)
SPOKEN_KEYS = KeyNames(flag="flag", hint="Hint", typed=True)
_COURSE_HELP = f"""\
Type a lesson's number or name, or Enter for the one that is offered. Nothing is locked.
{GOAL}
Each stage ends in a real game, which counts if you win it with no assist.
List gives every lesson. Play goes to a game, daily to the board of the day.
Stats gives your progress, and quit leaves."""
_LESSON_HELP = """\
Rows and columns count from 0, from the top left.
A row and a column, like 2 3, reveals that square. Flag 2 3 sets a flag there, or takes it off.
Up, down, left and right move you. Reveal and flag take such steps too, as in flag left.
More turns a page, and back turns it back.
In a puzzle, hint gives a hint, and then the puzzle counts as neither solved nor missed.
Where a puzzle asks whether a square is safe, none answers that there is none.
Enter goes on, or gives the board again. Pause stops a sprint's clock until your next line.
Next goes to the next unfinished clue, and clues lists them. Hidden and flags list those squares.
Look 2 3, row 2 and column 3 read out parts of the board. Repeat says the last answer again.
Lessons goes back to the list. Daily plays the board of the day.
Stats gives your progress. Q quits."""
_TYPED: dict[LessonCommand, str] = {
    "reveal": "ROW COL",
    "flag": "F ROW COL",
    "none": "none",
    "hint": "T",
    "page_before": "B",
    "next": "Enter",
    "again": "A",
    "clock": "clock",
}
# By ear, each is offered by a word that can be typed. For the others, that is their caption.
_SPOKEN: dict[LessonCommand, str] = {
    "reveal": "Type a row and a column to reveal a square.",
    "flag": "Flag, then a row and a column, sets a flag.",
    "none": "Type none if no square is safe.",
    "next": "Enter: {}.",
}
_SAID = {
    "more": "more for the next page",
    "why": "why for the reasons",
    "back": "back for the page before",
    "hint (no point)": "hint for a hint, which gives up the point",
    "sprint again": "again for another sprint",
    "turn it off": "clock to turn the clock off",
    "turn it on": "clock to turn the clock on",
}
_WORDS = {"page_before": "back"}  # where a command is not typed by its name
_WAYS_OUT = "Type lessons to leave, or help."
_LIST = "lessons list l"


class PlainCourse:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue, self._spoken = dialogue, dialogue.spoken
        self._course = Course(
            dialogue.controller, SPOKEN_KEYS if self._spoken else TYPED_KEYS, by_ear=dialogue.spoken
        )

    def run(self, name: str | None = None) -> str:
        """Go on until a game is chosen or a place is typed, and return where to go."""
        while (name := name or self._choose()) in (*TOPICS, *DRILLS):
            if name in DRILLS or TOPICS[name].game is None:
                name = PlainLesson(self._course.open(name), self._dialogue).run()
            elif (reply := self._dialogue.carry_out(self._course.play(name))).changed:
                return "play"
            else:
                self._dialogue.tell(reply.text)
                name = None
        return str(name)

    def _choose(self) -> str:
        """A topic's name, or a place."""
        self._dialogue.timed = None
        self._dialogue.grade_briefly()
        overview = self._course.overview()
        offered, headline = TOPICS[overview.suggested], f"The course: {overview.headline.lower()}"
        if self._spoken:  # twenty lines are too many to sit through each time
            lines = list(map(_said, overview.entries))
            self._dialogue.tell(f"{headline}. Type list for every lesson, or help.")
            prompt = f"Lesson, or Enter for {offered.title}, {offered.about}: "
        else:
            self._dialogue.tell(*(lines := [headline, *map(_line, overview.entries)]))
            prompt = f"Lesson, ? for help, or Q to quit [{NUMBERS[offered.name]}]: "
        commands = [
            *place_commands(),
            Command("play", partial(go_to, "play")),
            Command(_LIST, lambda: Reply("\n".join(lines))),
            help_command(_COURSE_HELP),
            self._dialogue.statistics_command(),
        ]
        while True:
            if reply := obey(commands, line := self._dialogue.ask(prompt)):
                if reply.onward:
                    return str(reply.onward)
                self._dialogue.tell(reply.text)
                continue
            try:
                return topic_named(narrowed(line) or offered.name)
            except ValueError:
                self._dialogue.tell(
                    f"{quoted(line)} is not a lesson. Type list for them all, or help."
                )


def _way(entry: Entry) -> str:
    return f"{entry.way} of {TO_LEARN}" if entry.begun and not entry.done else ""


def _line(entry: Entry) -> str:
    topic, progress = entry.topic, ", ".join(filter(None, [_way(entry), entry.status]))
    return f"{NUMBERS[topic.name]:>3}  {topic.title:<17}{topic.about:<31}{progress}".rstrip()


def _said(entry: Entry) -> str:
    topic = entry.topic
    parts = [
        f"Lesson {NUMBERS[topic.name]} is {topic.title}: {topic.about}",
        _way(entry),
        capital(entry.status),
    ]
    return " ".join(f"{part}." for part in parts if part)


class PlainLesson:
    def __init__(self, lesson: Lesson, dialogue: Dialogue) -> None:
        self._lesson, self._dialogue = lesson, dialogue
        self._teller = SpokenLesson() if dialogue.spoken else DrawnLesson()
        self._listening = Listening()
        self._game: Game | None = None  # that it is on

    def run(self) -> str | None:
        """Return the topic or the place to go to; None for the list."""
        lesson = self._dialogue.timed = self._lesson
        reply = lesson.begin()
        while not lesson.finished:
            self._answer(reply)
            if reply.onward:
                return str(reply.onward)
            line = self._dialogue.ask("> ")
            # A sprint's time may have run out meanwhile.
            answer = obey(place_commands(self._leave_for)[1:], line) or lesson.update()
            view = lesson.view()
            answer = answer or obey(self._commands(view), _as_a_command(line, view))
            reply = answer or Reply(f"{not_a_command(line)} {self._teller.keys(view)}")
        return str(reply.onward) if reply.onward else lesson.leads_to

    def _commands(self, view: LessonView) -> list[Command]:
        lesson, game, listening = self._lesson, view.game, self._listening
        paused = "" if view.seconds_left is None else PAUSED

        def if_offered(name: LessonCommand, call: Callable[..., Reply]) -> Callable[..., Reply]:
            return (
                call
                if name in view.actions
                else lambda *_: Reply(f"That does not work here. {self._teller.keys(view)}")
            )

        def move(kind: str, what: str, start: str, text: str) -> Reply:
            assert game is not None, "a move is offered only on a board"
            listening.cursor = square_from(text or "here", game.grid, listening.cursor, what, start)
            return lesson.move(kind, listening.cursor)

        return [
            Command(
                "# reveal",
                if_offered("reveal", partial(move, "reveal", "A reveal", "")),
                takes_text=True,
            ),
            Command(
                "flag f",
                if_offered("reveal", partial(move, "flag", "A flag", "F ")),
                takes_text=True,
            ),
            Command("none", if_offered("none", lesson.say_none)),
            Command("hint why t", if_offered("hint", partial(lesson.hint, listening.cursor))),
            # It never begins a hint, which would cost the point.
            Command(
                "more",
                partial(lesson.turn_page, 1)
                if view.pager.has_more
                else lambda: Reply("That was the last page."),
            ),
            Command("back before b", if_offered("page_before", partial(lesson.turn_page, -1))),
            Command("again a", if_offered("again", lesson.again)),
            Command("clock", if_offered("clock", lesson.switch_clock)),
            # While there is nothing to go on to, next is the next clue, as in a game.
            Command("next n ", lesson.next)
            if "next" in view.actions
            else Command("", self._repeat),
            Command(f"{_LIST} learn e", self._leave),
            Command("pause p", partial(self._pause, paused)),
            *(reading_commands(partial(Reader, game), listening) if game else []),
            help_command(_LESSON_HELP),
            self._dialogue.statistics_command(paused),
        ]

    def _leave(self) -> Reply:
        """A sprint that is running first ends, and gives its score."""
        reply = self._lesson.leave()
        if not self._lesson.finished:
            self._dialogue.tell(self._lesson.view().page.text)
            reply = self._lesson.leave()
        return reply

    def _leave_for(self, place: str) -> Reply:
        """A sprint gives its score first."""
        return self._lesson.leave().then(place)

    def _repeat(self) -> Reply:
        self._teller.forget_the_board()
        return Reply(changed=True)

    def _pause(self, words: str) -> Reply:
        self._dialogue.pause()
        return Reply(words or "No clock is running.")

    def _answer(self, reply: Reply) -> None:
        while self._lesson.working:
            self._dialogue.wait(grading=self._lesson.waits_for_grading)
            reply = self._lesson.update() or reply
        view, listening = self._lesson.view(), self._listening
        if view.game is not self._game:
            self._game, listening.cursor = view.game, 0
            listening.start_afresh()
        if reply.square is not None:
            listening.cursor = reply.square
        self._dialogue.tell(
            reply.text, *(self._teller.lines(view, listening.cursor) if reply.changed else [])
        )
        self._lesson.jobs.begin_frame()
        self._lesson.work_ahead()


def _as_a_command(line: str, view: LessonView) -> str:
    """Whatever is offered can be typed, such as "go on"."""
    for action, caption in view.actions.items():
        if narrowed(line).lower() in (caption.lower(), aloud(caption).lower()):
            return line if caption == "more" else _WORDS.get(action, action)
    return line


class _Teller:
    def __init__(self) -> None:
        self._board: object = None  # as it was last given
        self._game: Game | None = None
        self._said: set[str] = set()

    def forget_the_board(self) -> None:
        self._board = None

    def _is_new(self, view: LessonView, board: object) -> bool:
        """Another puzzle is given whole, even if it looks like the last."""
        is_another = view.game is not self._game and view.result is None
        was, self._board, self._game = self._board, board, view.game
        return is_another or board != was

    def _once(self, line: str) -> str:
        is_new = line not in self._said
        self._said.add(line)
        return line if is_new else ""


class DrawnLesson(_Teller):
    _keys = ""

    def lines(self, view: LessonView, cursor: int) -> list[str]:
        drawing = _drawn(view, view.game) if view.game else []
        if self._is_new(view, drawing):
            mines = f"{plural(view.game.mines_left, 'mine')} left" if view.game else ""
            left = view.seconds_left
            time = "" if left is None else f"Time {clock_text(ceil(left))}"
            board = ["   ".join(filter(None, [view.title, mines, view.score, time])), *drawing]
        else:
            board = [view.score] if view.result and view.pager.number == 1 else []
        said, self._keys = self._keys, self.keys(view)
        keys = "" if said == self._keys else self._keys
        return [*board, *_page(view), self._once(view.note), keys]

    def keys(self, view: LessonView) -> str:
        offers = [f"{_TYPED[action]}: {caption}" for action, caption in view.actions.items()]
        return f"({', '.join([*offers, 'L: lessons', 'Q: quit', '?: help'])})"


class SpokenLesson(_Teller):
    """The task comes first, so that the clues can be listened to with it in mind."""

    def __init__(self) -> None:
        super().__init__()
        self._page = self._marks = self._score = ""  # as they were last given

    def lines(self, view: LessonView, cursor: int) -> list[str]:
        is_same_page = view.page.text == self._page and self._board is not None
        before, self._marks, self._page = self._marks, view.marks, view.page.text
        lines = [self._once(f"{view.title}."), *_page(view)]
        is_solved = view.result == "right" and "reveal" not in view.actions
        if view.game and not is_solved and self._is_new(view, view.marks.replace("F", "-")):
            lines += self._said_board(view, view.game, cursor)
        elif view.game and is_same_page and before != view.marks:  # only a flag does that
            return [_flags(view.game, before)]
        lines.append(self._once(view.note))
        if view.score and view.score != self._score:
            lines.append(f"{view.score}.")
        self._score = view.score
        if view.seconds_left is not None:
            lines.append(f"{time_in_words(ceil(view.seconds_left))} left.")
        return [*lines, self._new_keys(view)]

    def keys(self, view: LessonView) -> str:
        return " ".join([*_offers(view).values(), _WAYS_OUT])

    def _new_keys(self, view: LessonView) -> str:
        """Each is said once, but for Enter, which does one thing after another."""
        offers = _offers(view)
        if view.pager.number > 1 and view.pager.has_more:
            offers.pop("next", None)
        new = [each if action == "next" else self._once(each) for action, each in offers.items()]
        return " ".join(filter(None, [*new, self._once(_WAYS_OUT)]))

    def _said_board(self, view: LessonView, game: Game, cursor: int) -> list[str]:
        reader = Reader(game)
        if view.puzzle is None:
            size = f"{plural(game.grid.rows, 'row')} by {plural(game.grid.columns, 'column')}."
            has_a_move = "reveal" in view.actions
            return [self._once(size), *read_clues(reader, "", cursor)] if has_a_move else []
        # A clue that asks just what an earlier one does would only take time.
        clues = {reader.demand(clue): clue for clue in view.puzzle.unfinished_clues()[::-1]}
        lines = list(map(reader.clue, sorted(clues.values())))
        return [*lines, _total(game)] if view.total_matters else lines


def _page(view: LessonView) -> list[str]:
    number, count = view.pager.number, view.pager.count
    return (view.page.text + (f" Page {number} of {count}." if count > 1 else "")).splitlines()


def _offers(view: LessonView) -> dict[LessonCommand, str]:
    return {
        name: _SPOKEN.get(name, "Type {}.").format(_SAID.get(caption, caption))
        for name, caption in view.actions.items()
    }


def _flags(game: Game, before: str) -> str:
    changed = [square for square, mark in enumerate(before) if game.look(square) != mark]
    return Reader(game).flags_changed(changed)


def _total(game: Game) -> str:
    """The mines left, and the hidden squares that no clue has named."""
    grid, mines = game.grid, f"{plural(game.mines_left, 'mine')} left"
    others = [
        square
        for square in range(grid.size)
        if game.look(square) == "-" and not any(map(game.is_revealed, grid.around[square]))
    ]
    if not others:
        return f"{mines}."
    where = f": {name_squares(grid, others)}" if grid.size <= SEEN_AT_A_GLANCE else ""
    return f"{mines}. {len(others)} more hidden{where}."


def _drawn(view: LessonView, game: Game) -> list[str]:
    """The mines that the page speaks of are drawn. Other squares it names by row and column."""
    marks = list(view.marks)
    for square, pointer in view.page.pointers.items():
        if pointer.role in ("mine", "known mine", "supposed mine") and marks[square] == "-":
            marks[square] = "x"
    return draw_marks(game.grid, marks).splitlines()
