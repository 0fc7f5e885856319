"""Spoken play, and the commands that read the board out."""

import json
import re
from pathlib import Path

import pytest

from minesweeper.console.reports import spoken_review
from minesweeper.console.speech import aloud, time_in_words
from minesweeper.dealer.deal import deal
from minesweeper.play.review import Review
from minesweeper.rules.record import Move, record_of
from minesweeper.rules.setup import Setup
from support.boards import layout_of
from support.listener import listen_to_a_game
from support.manual import page

ROWS = ["x----", "-----", "---xx", "---x-"]


@pytest.fixture
def say(run):
    """The answer to each line."""

    def answers(*lines, rows=ROWS, mode="--spoken"):
        Path("board").write_text("\n".join(rows))
        code, out, err = run(mode, "--board", "board", stdin="\n".join(lines) + "\n")
        assert (code, err) == (0, "")
        assert mode != "--spoken" or not re.search(r"[|_]|  |Time \d+:", out), out
        return [answer.strip() for answer in out.split("\n> ")[1:-1]]

    return answers


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["1 3"], "Row 1, column 3 is a 2. Here needs 2 of 8."),
        (
            ["0 4"],
            "Row 0, column 4 is a 0, and opens 7 more squares within rows 0 and 1, columns 1 to 4. "
            "Down needs 2 of 2. Down left: 2 of 3. 1 down 2 left: 1 of 3. Row 0, column 1: 1 of 2. "
            "Row 1, column 1: 1 of 5.",
        ),
        (["f 0 0"], "Row 0, column 0 is flagged. 3 mines left."),
        (["flag 0,0", "F0 0"], "Row 0, column 0 is no longer flagged. 4 mines left."),
        (
            [f"f 1 {column}" for column in range(5)],
            "Row 1, column 4 is flagged. 1 flag more than there are mines.",
        ),
        (
            ["0 4", "flag down"],
            "From that clue, flagged down left, down. Left needs 0 of 1. 2 left: 0 of 2. "
            "2 mines left.",
        ),
        (
            ["0 4", "flag down", "reveal left"],
            "From that clue, revealed down left. Left needs 0 of 1. Down left: 1 of 4. "
            "2 left: 1 of 4.",
        ),
        (
            ["1 1", "f 0 0", "flag right"],
            "Row 0, column 1 is flagged. Down has too many flags. 2 mines left.",
        ),
        (["0 4", "down"], "Row 1, column 4 needs 2 of 2: down left, down."),
        (["0 4", "2 down 1 left"], "Row 2, column 3 is hidden."),
        (
            ["0 4", "down 2, left 1", "flag"],
            "Row 2, column 3 is flagged. Up needs 1 of 2. Up left: 0 of 2. "
            "Up right: 1 of 1. 3 mines left.",
        ),
        (["0 4", "reveal down 2 left"], "Give each direction its number, like 2 up 1 left."),
        (["0 4", "reveal up"], "That is off the board. You are at row 0, column 4."),
        (
            ["0 4", "next", "next", "repeat"],
            "Row 1, column 3 needs 2 of 3: down left, down, down right.",
        ),
        (["0 4", "flag down", "flags"], "2 flags: row 2, columns 3 and 4."),
        (
            ["0 4", "hidden 2"],
            "12 hidden squares. The nearest 2: row 2, columns 3 and 4. "
            "Type hidden all for every one.",
        ),
        (
            ["1 3", "undo"],
            "The last move is taken back. Row 1, column 3 is hidden again. 16 safe squares left.",
        ),
        (
            ["0 4", "u"],
            "The last move is taken back. 8 squares are hidden again. 16 safe squares left.",
        ),
        (
            ["f 0 0", "u"],
            "The last move is taken back. Row 0, column 0 is no longer flagged. 4 mines left.",
        ),
        (["0 0", "u"], "The last move is taken back. 16 safe squares left."),
        (["m"], "The mines are shown: look, row and column now name them."),
        (["o", "odds"], "The odds are off."),
        (["f 0 0", ""], "4 rows by 5 columns, 4 mines. 16 safe squares left. 3 mines left."),
    ],
)
def test_a_command_is_answered_in_one_line(say, lines, answer):
    assert say(*lines)[-1] == answer


@pytest.mark.parametrize("mode", ["--spoken", "--plain"])
@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (
            ["look 1 1"],
            "Row 1, column 1 is a 1. Above, columns 0 to 2: hidden, a 1, a 0. Left: hidden. "
            "Right: a 1. Below, columns 0 to 2: hidden, hidden, hidden.",
        ),
        (["look"], "Row 0, column 4 is a 0. Left: a 0. Below, columns 3 and 4: a 2, a 2."),
        (
            ["f 0 0", "row 0"],
            "Row 0: column 0 is flagged; column 1 is a 1; columns 2 to 4 are zeros.",
        ),
        (["column 4"], "Column 4: row 0 is a 0; row 1 is a 2; rows 2 and 3 are hidden."),
        (["look 3 1", "row"], "Row 3: columns 0 to 4 are hidden."),
        (["m", "row 2"], "Row 2: columns 0 to 2 are hidden; columns 3 and 4 are mines."),
        (
            ["o", "col 4"],
            "Column 4: row 0 is a 0; row 1 is a 2; row 2 is a proven mine; "
            "row 3 is hidden with odds of 20.0%.",
        ),
        (
            ["f 2 4", "clues 2"],
            "Row 1, column 4 is a 2 with 1 flag. 1 hidden: row 2, column 3.\n"
            "Row 1, column 3 is a 2 with 1 flag. 2 hidden: row 2, columns 2 and 3.\n"
            "3 more clues: type clues all for every one.",
        ),
        (
            ["f 1 0", "f 0 0", "clues 1"],
            "Row 0, column 1 is a 1 with 2 flags, which is too many.\n"
            "4 more clues: type clues all for every one.",
        ),
        (["odds 0 0"], "The odds of a mine at row 0, column 0 are 50.0%."),
        (["odds 2 2"], "Row 2, column 2 is proven safe."),
        (["odds 2 3"], "Row 2, column 3 is a proven mine."),
        (["odds 1 1"], "Row 1, column 1 is a 1, and already revealed."),
        (["odds 0 0", "row 3"], "Row 3: columns 0 to 4 are hidden."),
        (["look 4 0"], "Look needs a row from 0 to 3 and a column from 0 to 4, like look 0 0."),
        (["row 4"], "A row is a number from 0 to 3, like row 0."),
        (["column -1"], "A column is a number from 0 to 4, like column 0."),
        (["clues 0"], "Clues takes a number or the word all, like clues 20."),
    ],
)
def test_the_board_is_read_out(say, mode, lines, answer):
    assert say("0 4", *lines, mode=mode)[-1] == answer


def test_one_squares_odds_are_an_assist_and_reading_is_none(say, run):
    say("0 4", "look", "row 1", "column 1", "clues", "odds 0 4", "0 0")
    assert "assists" not in json.loads(run("export").out)
    say("0 4", "odds 2 2", "0 0")
    assert json.loads(run("export").out)["assists"] == {"odds": 1}


def test_a_loss_is_told_with_its_cause_and_can_be_explored(say):
    *_, loss, row, review = say("1 1", "f 0 1", "1 1", "row 0", "review")
    assert loss.startswith("Row 0, column 0 is a mine. You lose. Time ")
    assert "The flag at row 0, column 1 was wrong" in loss
    assert row.startswith("Row 0: column 0 is the mine that went off; column 1 is wrongly flagged")
    assert re.match(r"Lost after [\d.]+ seconds\. 3 moves: ", review)
    assert re.search(r"3BV \d+ of \d+", review)
    assert "\nMove 3, chord row 1, column 1: " in review


def test_a_spoken_review_tells_of_the_time():
    moves = (
        Move(0, "reveal", 0, 4),
        Move(65, "reveal", 2, 2),
        Move(65.2, "flag", 0, 0),
        Move(65.4, "flag", 0, 0),
    )
    record = record_of(layout_of(ROWS))._replace(moves=moves)
    *_, slowest, pause = spoken_review(Review(record).grade()).splitlines()
    assert slowest.startswith("Move 2: 65.00 seconds for a")
    assert "row 2, column 2 is safe" in pause


def test_a_win_hints_and_help_are_words(say):
    *_, hint, help_text, win = say("0 4", "3 0", "hint", "help", "3 4")
    assert "safe" in hint or "guess" in hint
    assert "Clues lists" in help_text
    assert win.startswith("Row 3, column 4 is a 3. You win! Time ")


def test_a_bonus_win_offers_to_play_on(run):
    row, column = divmod(deal(Setup(seed=4), 0).bonus, 9)
    out = run("--spoken", "--seed", 4, stdin=f"9 by 9\n\n0 0\n{row} {column}\ncontinue\n").out
    assert "\nSize, or Enter for 9 by 9: Mines, or Enter for 10: " in out
    assert out.index("You win by the bonus!") < out.index("Type continue") < out.index("Playing on")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0.9, "0 seconds"), (65, "1 minute 5 seconds"), (7200, "2 hours")],
)
def test_a_time_is_said_in_words(seconds, words):
    assert time_in_words(seconds) == words


@pytest.mark.parametrize("seed", [1, 7])
def test_a_listener_wins_intermediate_in_few_words_from_what_is_said_alone(run, seed):
    said, typed = listen_to_a_game(seed)
    assert "You win! Time" in said
    assert len(said.split()) < 3500
    assert "clues" not in typed
    assert "|" not in said
    # Two lines come before the first move. Each line that is typed, up to the win, gets one.
    answers = said.partition("You win!")[0].splitlines()[2:]
    assert len(answers) == len(typed[:-1]) > 30
    assert "assists" not in json.loads(run("export").out)


def test_next_goes_to_every_clue_once_and_again_to_those_that_change(say):
    _, *tour, again, _, changed = say("0 4", *["next"] * 6, "f 1 0", "next")
    assert len({answer.partition(" needs")[0] for answer in tour}) == 5
    assert again.startswith("That was all. Again: ")
    assert changed.startswith("Row 1, column 1 needs 0 of 4")


def test_a_walled_in_square_is_named_once_no_clue_is_left(say):
    *_, flagged, won = say("f 1 2", "f 2 1", "0 0", rows=["-x200", "xx200", "22100", "00000"])
    assert "No clue is unfinished. 1 hidden square: row 0, column 0." in flagged
    assert "You win!" in won


def test_more_and_back_turn_pages_and_more_begins_no_hint(say, run):
    say("0 4", "more", "0 0")
    assert "assists" not in json.loads(run("export").out)
    _, first, second, back = say("0 4", "hint", "more", "back")
    assert (first.endswith("Type more."), "Page 2" in second, back) == (True, True, first)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Your best is 1.039 s.", "Your best is 1.039 seconds."),
        ("Game 3, 2026-03-09 14:05: won", "Game 3, 9 March 2026 at 14:05: won"),
        ("your 9x9 game, at 1:05.", "your 9 by 9 game, at 1 minute 5 seconds."),
        ("by a 1-2-2-1, two 1s", "by a one two two one, two ones"),
        ("Wrote 1-1.txt, 9x9:10,a1-2", "Wrote 1-1.txt, 9x9:10,a1-2"),
    ],
)
def test_short_forms_are_said_as_words(written, said):
    assert aloud(written) == aloud(said) == said


def test_nothing_that_is_spoken_has_a_short_form(run):
    Path("board").write_text("\n".join(ROWS))
    win = "0 4\n3 0\n3 4\nfigures\nreview\n"
    out = run(
        "--spoken", "--board", "board", stdin=f"{win}stats\nlearn\nlist\n1-2-1\nmore\ndaily\n"
    ).out
    out += run("stats", "--games", "--spoken").out + run("review", "--spoken").out
    assert re.findall(r"\d s\b|\d-\d|\dx\d|/s", out) == []


def test_the_clicks_come_only_when_asked_for(say, run):
    *_, review, clicks = say("0 4", "3 0", "3 4", "review", "clicks")
    assert ("fewest" in review, "Type clicks" in review, "fewest" in clicks) == (False, True, True)
    assert ["fewest" in run("review", "--spoken", *more).out for more in ([], ["--all"])] == [
        False,
        True,
    ]


def test_a_setting_makes_spoken_play_the_default(run):
    assert run("settings", "set", "spoken", "yes").code == 0
    for arguments in ([], ["--size", "9"], ["learn"]):
        assert "or Enter for" in (out := run(*arguments).out) or "9 rows by 9" in out
    for option in ("--plain", "--no-spoken"):
        assert "_|0|1|" in run("--size", 9, option).out
        assert run(option, "stats").code == 0


def test_the_example_in_the_manual_is_what_is_said(run):
    arguments, example = re.search(
        r"\$ minesweeper (.*?)\n(.*?)```", page("by-ear.md"), re.DOTALL
    ).groups()
    typed = re.findall(r"^> (.*\n)", example, re.MULTILINE)
    out = run(*arguments.split(), stdin="".join(typed) + "q\n").out
    assert out == re.sub(r"> .*\n", "> ", example) + "> "


def test_the_game_id_comes_at_an_ending_and_plays_the_same_board(say, run):
    early, *_, answer = say("i", "0 4", "3 0", "3 4", "id")
    assert early == "The game ID comes after the ending."
    time_to_beat, shared = answer.splitlines()
    assert time_to_beat.startswith("The time to beat is ")
    assert "You win!" in run("--spoken", "--board", shared, stdin="3 0\n3 4\n").out
    assert "time to beat" not in say("0 4", "0 0", "i")[-1]


def test_the_same_board_again_is_assisted(run):
    mine = "{} {}".format(*divmod(min(deal(Setup(seed=3), 40).mines), 9))
    lines = f"4 4\n{mine}\nagain\n4 4\n{mine}\n"
    out = run("--spoken", "--size", 9, "--seed", 3, stdin=lines).out
    _, opening, loss, again, same_opening, same_loss, _ = out.split("\n> ")
    assert "Nothing is revealed yet. Assisted." in again
    assert (same_opening, same_loss.split("Time")[0]) == (opening, loss.split("Time")[0])
