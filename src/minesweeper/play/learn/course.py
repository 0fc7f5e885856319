"""The course: its topics with the player's progress, and opening one. Nothing is locked."""

from random import Random
from typing import NamedTuple

from minesweeper.course.guessing import IDEAS
from minesweeper.course.schedule import TO_LEARN, way_to_learning
from minesweeper.dealer.randomness import stream
from minesweeper.play.commands import Commands, Reply
from minesweeper.play.learn.first_steps import FirstSteps
from minesweeper.play.learn.generated import GuessingLesson, PatternLesson
from minesweeper.play.learn.lesson import GOAL, KeyNames, Lesson, Supplies
from minesweeper.play.learn.mistakes import FatalMistakeLesson, MistakesLesson
from minesweeper.play.learn.sprint import Sprint
from minesweeper.play.learn.syllabus import MISTAKES, PATH, SPRINT, TOPICS, Topic
from minesweeper.play.study.work_on import FIRST_STEPS
from minesweeper.rules.learning import Progress


class Entry(NamedTuple):
    topic: Topic
    status: str = ""
    done: bool = False  # a lesson is learned, or a game is won
    way: int | None = None  # of TO_LEARN, in a lesson that can be learned
    begun: bool = False


class Overview(NamedTuple):
    entries: list[Entry]  # one for each of TOPICS
    next: str | None  # on the path; None once all of it is done
    suggested: str  # where the cursor goes

    @property
    def headline(self) -> str:
        if self.next is None:
            return "You have finished the course"
        lessons = [entry for entry in self.entries if entry.way is not None]
        return f"{sum(entry.done for entry in lessons)} of {len(lessons)} learned"


class Course:
    def __init__(
        self, commands: Commands, keys: KeyNames, random: Random | None = None, by_ear: bool = False
    ) -> None:
        self._commands, self._keeper = commands, commands.keeper
        self._supplies = Supplies(commands.keeper, keys, random or stream(None), by_ear)

    def overview(self) -> Overview:
        path, due = self._path(), self._keeper.study.due_count()
        # A game may have been won before the course was begun, so only lessons move the mark.
        learned = [entry.topic for entry in path if entry.done and not entry.topic.game]
        ahead = _next_after(learned[-1] if learned else None, path)
        path = [each._replace(status="next") if each.topic == ahead else each for each in path]
        suggested = ahead.name if ahead else SPRINT
        if due and not (ahead and any(entry.begun for entry in path)):
            suggested = MISTAKES
        entries = [*path, self._mistakes(due), self._sprint()]
        return Overview(entries, ahead.name if ahead else None, suggested)

    def open(self, name: str) -> Lesson:
        """One of TOPICS that is no game. Call its `begin` next."""
        topic, supplies = TOPICS[name], self._supplies
        if name == MISTAKES:
            return MistakesLesson(topic.title, supplies)
        if name == SPRINT:
            return Sprint(topic.title, supplies)
        follows = _next_after(topic, [entry for entry in self._path() if entry.topic != topic])
        if name == FIRST_STEPS:
            return FirstSteps(topic, follows, supplies)
        return (GuessingLesson if name in IDEAS else PatternLesson)(topic, follows, supplies)

    def play(self, name: str) -> Reply:
        """Take one of the course's games in hand. It may ask first."""
        setup = TOPICS[name].game
        assert setup is not None
        reply = self._commands.start_for_the_course(setup)
        if reply.failed:
            return reply._replace(text=f"Your saved game cannot go on: {reply.text}.")
        return reply

    def open_fatal_mistake(self) -> Lesson:
        """The one puzzle of the mistake that lost the game in hand."""
        return FatalMistakeLesson("Your mistake", self._supplies)

    def _path(self) -> list[Entry]:
        study = self._keeper.study
        progress, entries = study.progress(), []
        for topic in PATH:
            if topic.game:
                won = study.has_cleared(topic.game)
                entries.append(Entry(topic, "won" if won else "", won))
            elif (so_far := progress.get(topic.name, Progress())).learned:
                entries.append(Entry(topic, "learned", True, TO_LEARN, True))
            else:
                way = way_to_learning(so_far.latest)
                entries.append(Entry(topic, way=way, begun=so_far.tried > 0))
        return entries

    def _mistakes(self, due: int) -> Entry:
        if not due and not self._keeper.study.knows_all_mistakes():
            return Entry(TOPICS[MISTAKES], "not known yet")
        return Entry(TOPICS[MISTAKES], f"{due} due" if due else "none due")

    def _sprint(self) -> Entry:
        best, unhurried = self._keeper.study.sprint_bests()
        if unhurried and not best:
            return Entry(TOPICS[SPRINT], f"best {unhurried}, untimed")
        return Entry(TOPICS[SPRINT], f"best {best}" if best else "")


def goal_of(topic: Topic) -> str:
    """What it takes for the list to show the topic as done."""
    if topic.game:
        return "A real game, without the bonus. It counts if you win it with no assist."
    return GOAL if topic in PATH and topic.name != FIRST_STEPS else ""


def _next_after(topic: Topic | None, path: list[Entry]) -> Topic | None:
    """The first that is not done, further on or else from the start."""
    place = PATH.index(topic) if topic else -1
    left = [entry.topic for entry in path if not entry.done]
    return next((each for each in left if PATH.index(each) > place), left[0] if left else None)
