"""The five ideas of guessing, in the order in which they are taught, and what is said of each."""

from typing import NamedTuple

LOWEST_ODDS = "guessing"  # its name in the history, and on the command line
LEADS_ON = "leads-on"
TEACHES_NOTHING = "teaches-nothing"
COIN_TOSS = "coin-toss"
COUNT_LAYOUTS = "count-layouts"


class Idea(NamedTuple):
    rule: tuple[str, ...]  # a page each
    task: str
    method: str  # a hint's first page
    table: str  # what its newest column means
    columns: int  # of the table of guesses: a later lesson shows more of it


IDEAS = {
    LOWEST_ODDS: Idea(
        rule=(
            "Sometimes no square is provably safe, and you must guess. Then several layouts fit "
            "the clues: several ways in which the mines could lie.",
            "A square's odds are the share of those layouts with a mine on it. Around a clue, the "
            "odds add up to the mines that it still needs.",
        ),
        task="Reveal the safest guess",
        method="Of the clues beside each, find the one that needs most mines for its hidden "
        "squares. Then compare those.",
        table="Averages are only a guide. The table is exact, and gives how often each guess "
        "survives: 100% less its odds.",
        columns=1,
    ),
    LEADS_ON: Idea(
        rule=(
            "A guess leads on if it survives and another square is then provably safe. Of equally "
            "safe guesses, take the likeliest to lead on.",
        ),
        task="They are equally safe. Reveal the likeliest to lead on",
        method="Suppose that each is safe. Which numbers could it show, and would they prove "
        "another square safe?",
        table="The three choices survive equally often, but they do not lead on equally often.",
        columns=2,
    ),
    TEACHES_NOTHING: Idea(
        rule=(
            "Some squares can show only one number, so their number teaches nothing. Take your "
            "risk on a square whose number could tell you something.",
        ),
        task="Reveal the guess whose number can teach you something",
        method="Suppose that each is safe. Can you tell already which number it would show?",
        table="A guess wins if perfect play after it clears the board. Here is how often.",
        columns=3,
    ),
    COIN_TOSS: Idea(
        rule=(
            "In a coin toss, a mine is on one of two squares, and no clue can ever tell which. "
            "Waiting makes it no safer.",
            "So take a coin toss at once, even before a safer guess: the number that it shows may "
            "spare you that guess.",
        ),
        task="Reveal the coin toss that no clue can ever settle",
        method="Look for two squares that share one mine. Does any other hidden square touch one "
        "and not the other?",
        table="The others survive more often, but the coin toss is still to come after them.",
        columns=3,
    ),
    COUNT_LAYOUTS: Idea(
        rule=(
            "Near the end, so few layouts fit that you can list them. The best guess is the one "
            "that goes on to win in most of them.",
        ),
        task="Reveal the guess that wins in most layouts",
        method="List the layouts that fit the clues and the mines left. Which square's number "
        "would tell most of them apart?",
        table="So safety alone does not decide. What counts is how often a guess goes on to win.",
        columns=3,
    ),
}
