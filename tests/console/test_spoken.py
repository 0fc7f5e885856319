"""Spoken play, and the commands that read the board out."""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from minesweeper.console.reports import spoken_review, time_in_words
from minesweeper.dealer.deal import deal
from minesweeper.play.replies import DEALING
from minesweeper.play.review import Review
from minesweeper.rules.position import position_of
from minesweeper.rules.record import Move, record_of
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve
from support.boards import layout_of
from support.needs import ROOT

ROWS = ["x----", "-----", "---xx", "---x-"]
SLOW_DEAL = f"{DEALING} Ctrl-C cancels.\n"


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
        (["1 3"], "Row 1, column 3 is a 2. 15 safe squares left."),
        (
            ["0 4"],
            "Row 0, column 4 is a 0, and opens 7 more squares within rows 0 and 1, columns 1 to 4. "
            "8 safe squares left.",
        ),
        (["f 0 0"], "Row 0, column 0 is flagged. 3 mines left."),
        (["flag 0,0", "F0 0"], "Row 0, column 0 is no longer flagged. 4 mines left."),
        (
            [f"f 1 {column}" for column in range(5)],
            "Row 1, column 4 is flagged. 1 flag more than there are mines.",
        ),
        (["0 4", "f 1 4"], "Row 2, columns 3 and 4 are flagged. 2 mines left."),
        (["0 4", "f 1 4", "1 3"], "Row 2, column 2 is a 2. 7 safe squares left."),
        (
            ["1 1", "f 0 0", "1 1"],
            "The chord opens 14 squares within rows 0 to 3, columns 0 to 4. 1 safe square left.",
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
    assert review.startswith("3 moves: ")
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


class Listener(io.StringIO):
    """Stands in for the screen and the keyboard, and knows only what it has been told."""

    NAMES = ("zeros", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights")

    def __init__(self):
        super().__init__()
        self.typing, self.heard_up_to, self.answers_to_moves = None, 0, []

    def answer(self, prompt):
        heard = self.getvalue()[self.heard_up_to :].strip()
        self.heard_up_to = self.tell()
        if self.typing is None:
            self.typing = self.play(heard)
            return next(self.typing)
        return self.typing.send(heard)

    def play(self, greeting):
        size = re.search(r"(\d+) rows by (\d+) columns, (\d+) mines", greeting)
        rows, columns, mines = map(int, size.groups())
        board, safe = [["-"] * columns for _ in range(rows)], [(rows // 2, columns // 2)]
        while safe:
            for row, column in safe:
                if board[row][column] != "-":
                    continue
                heard = yield f"{row} {column}"
                if "You win!" in heard:
                    yield "quit"
                self.answers_to_moves.append(heard.removeprefix(SLOW_DEAL))
                board[row][column] = re.search(r"is an? (\d)", heard)[1]
                if area := re.search(r"within rows? (\d+)(?: \w+ (\d+))?", heard):
                    for number in range(int(area[1]), int(area[2] or area[1]) + 1):
                        board[number] = self.row_from((yield f"row {number}"))
            position = position_of(["".join(row) for row in board], mines)
            safe = [divmod(index, columns) for index in sorted(solve(position).safe)]
        yield "quit"

    def row_from(self, heard):
        marks = []
        for first, last, name in re.findall(r"(\d+)(?: \w+ (\d+))? (?:is|are) ([\w ]+)", heard):
            mark = "-" if name == "hidden" else name[-1]
            if name in self.NAMES:
                mark = str(self.NAMES.index(name))
            marks += [mark] * (int(last or first) - int(first) + 1)
        return marks


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_a_listener_wins_intermediate_from_the_spoken_lines_alone(run, monkeypatch, difficulty):
    listener = Listener()
    monkeypatch.setattr("builtins.input", listener.answer)
    with redirect_stdout(listener):
        options = "--spoken --level intermediate --no-bonus --seed 7 --difficulty"
        assert run(*options.split(), difficulty).code == 0
    assert "You win! Time" in listener.getvalue()
    assert "|" not in listener.getvalue()
    assert len(listener.answers_to_moves) > 30
    assert not any("\n" in answer for answer in listener.answers_to_moves)
    assert "assists" not in json.loads(run("export").out)


def test_the_example_in_the_manual_is_what_is_said(run):
    page = (ROOT / "docs" / "plain.md").read_text(encoding="utf-8")
    arguments, example = re.search(r"\$ minesweeper (.*?)\n(.*?)```", page, re.DOTALL).groups()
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
