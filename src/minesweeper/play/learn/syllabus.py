"""What the course holds, in its order: four stages, each of lessons and then a real game."""

from typing import NamedTuple

from minesweeper.course.guessing import (
    COIN_TOSS,
    COUNT_LAYOUTS,
    LEADS_ON,
    LOWEST_ODDS,
    TEACHES_NOTHING,
)
from minesweeper.formats.text import quoted, whole_number
from minesweeper.play.study.work_on import FIRST_STEPS
from minesweeper.rules.setup import LEVELS, Setup

MISTAKES, SPRINT = "mistakes", "sprint"


class Topic(NamedTuple):
    number: str  # what plain play calls it; a number never moves to another topic
    name: str  # in the history, and on the command line
    title: str
    about: str
    game: Setup | None = None  # to be won


def _game(level: str, difficulty: str | None = None) -> Setup:
    """Without the bonus, which would win it with nothing learned."""
    setup = Setup(*LEVELS[level], bonus=False)
    return setup._replace(no_guess=True, difficulty=difficulty) if difficulty else setup


PATH = (
    Topic("1", FIRST_STEPS, "First steps", "the rules, in two minutes"),
    Topic("2", "one-clue", "One clue", "a clue with all its mines"),
    Topic(
        "G1", "easy-game", "An easy game", "one clue at a time wins it", _game("beginner", "easy")
    ),
    Topic("3", "1-1", "1-1", "two 1s that share a mine"),
    Topic("4", "1-2", "1-2", "a 1 beside a 2"),
    Topic("5", "1-2-1", "1-2-1", "mines beside the 1s"),
    Topic("6", "1-2-2-1", "1-2-2-1", "mines beside the 2s"),
    Topic("7", "overlap", "Overlap", "any other two clues"),
    Topic(
        "G2",
        "normal-game",
        "A normal game",
        "two clues at a time win it",
        _game("intermediate", "normal"),
    ),
    Topic("8", "chain", "Chain", "three clues or more"),
    Topic("9", "mine-count", "Mine count", "the mines left as a clue"),
    Topic(
        "G3",
        "hard-game",
        "A hard game",
        "it takes chains, but no guess",
        _game("intermediate", "hard"),
    ),
    Topic("10", LOWEST_ODDS, "Lowest odds", "when nothing is safe"),
    Topic("10b", LEADS_ON, "Leads on", "a guess that proves more"),
    Topic("10c", TEACHES_NOTHING, "Teaches nothing", "a guess not worth its risk"),
    Topic("10d", COIN_TOSS, "Coin toss", "a guess to take at once"),
    Topic("10e", COUNT_LAYOUTS, "Count layouts", "the best guess at the end"),
    Topic("G4", "expert-game", "An Expert game", "it takes all that, and luck", _game("expert")),
)
PRACTICE = (
    Topic("11", MISTAKES, "Your mistakes", "puzzles from your games"),
    Topic("12", SPRINT, "Sprint", "three minutes, three lives"),
)
TOPICS = {topic.name: topic for topic in (*PATH, *PRACTICE)}


def topic_named(text: str) -> str:
    """The name of the topic with this name, title or number. ValueError lists the names."""
    number = whole_number(text)
    wanted = _plainly(text if number is None else str(number))
    if wanted == "guessing well":  # programs may know the lesson by this title
        return LOWEST_ODDS
    for topic in TOPICS.values():
        if wanted in map(_plainly, (topic.name, topic.title, topic.number)):
            return topic.name
    names = ", ".join(name.replace(" ", "-") for name in TOPICS)
    raise ValueError(f"{quoted(text)} is not a lesson: choose from {names}")


def _plainly(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").replace("_", " ").split())
