"""The first three tests are the specification's transcripts, to the letter."""

import re
from pathlib import Path

import pytest

from minesweeper import menu
from minesweeper.console.assignment import menu_with, table_of

MENU = """\
What would you like to do?
1- Read board
2- Save board
3- Print board
4- Mine count
5- New board
6- Quit
?"""
READ = f"""{MENU}1
Please enter a valid filename: example.txt
example.txt has been successfully read.
"""
BYE = f"{MENU}6\nThanks for playing, bye\n"


@pytest.fixture
def replay(capsys, monkeypatch):
    """Type what a transcript shows after its prompts, and return what the terminal shows."""

    def type_answers(transcript, start=menu):
        answers = iter(re.findall(r"^(?:\?|Please enter .*: )(.*)$", transcript, re.MULTILINE))

        def echo(prompt):
            answer = next(answers, None)
            if answer is None:
                raise EOFError
            print(prompt + answer)
            return answer

        monkeypatch.setattr("builtins.input", echo)
        start()
        return capsys.readouterr().out

    return type_answers


def test_print_read_and_save(replay):
    Path("example.txt").write_text(text := "----x\n-----\nx----\n----x\n--xx-\n")
    transcript = f"""{MENU}3
0| | | | | |
1| | | | | |
2| | | | | |
3| | | | | |
4| | | | | |
_|0|1|2|3|4|
{READ}{MENU}3
0| | | | |x|
1| | | | | |
2|x| | | | |
3| | | | |x|
4| | |x|x| |
_|0|1|2|3|4|
{MENU}2
Please enter a valid filename: example.txt
example.txt has been successfully saved.
{BYE}"""
    assert replay(transcript) == transcript
    assert Path("example.txt").read_text() == text


def test_mine_count(replay):
    Path("example.txt").write_text("-----\n--x-x\n---x-\n-x-x-\n-----\n")
    printed = f"""{MENU}3
0| | | | | |
1| | |x| |x|
2| | | |x| |
3| |x| |x| |
4| | | | | |
_|0|1|2|3|4|
"""
    transcript = f"""{READ}{printed}{MENU}4
0|0|1|1|2|1|
1|0|1|x|3|x|
2|1|2|4|x|3|
3|1|x|3|x|2|
4|1|1|2|1|1|
_|0|1|2|3|4|
{printed}{BYE}"""
    assert replay(transcript) == transcript


def test_new_boards(replay):
    layouts = {
        (5, 24): "x-xxx xxxxx xxxxx xxxxx xxxxx",
        (10, 50): "x-x--xxxx- -xx--xx--- -x-x--x--- x--xxxxx-x xx-x-x-xxx "
        "-x---xxxx- x-----xx-x ----x---x- -x-xxxxx-x xx----x-xx",
    }
    transcript = f"""{MENU}5
Please enter a board size from 5 to 10: 3
Please enter a board size from 5 to 10: 2
Please enter a board size from 5 to 10: 5
Please enter mines number less than size^2: 25
Please enter mines number less than size^2: 26
Please enter mines number less than size^2: -4
Please enter mines number less than size^2: 24
{MENU}3
0|x| |x|x|x|
1|x|x|x|x|x|
2|x|x|x|x|x|
3|x|x|x|x|x|
4|x|x|x|x|x|
_|0|1|2|3|4|
{MENU}5
Please enter a board size from 5 to 10: 11
Please enter a board size from 5 to 10: 12
Please enter a board size from 5 to 10: 10
Please enter mines number less than size^2: 100
Please enter mines number less than size^2: 50
{MENU}3
0|x| |x| | |x|x|x|x| |
1| |x|x| | |x|x| | | |
2| |x| |x| | |x| | | |
3|x| | |x|x|x|x|x| |x|
4|x|x| |x| |x| |x|x|x|
5| |x| | | |x|x|x|x| |
6|x| | | | | |x|x| |x|
7| | | | |x| | | |x| |
8| |x| |x|x|x|x|x| |x|
9|x|x| | | | |x| |x|x|
_|0|1|2|3|4|5|6|7|8|9|
{BYE}"""
    shown = replay(transcript, lambda: menu_with(lambda *size: table_of(layouts[size].split())))
    assert shown == transcript


def test_words_and_empty_lines_are_asked_again_through_a_pipe(run):
    code, out, err = run("menu", stdin="5\nsix\n\n6\n\u00b2\n0.5\n7\nnine\n3\n")
    assert (code, err) == (0, "")
    assert (out.count("board size from"), out.count("mines number"), out.count("|x")) == (3, 3, 7)
    assert "Please choose an option from 1 to 6." in out


def test_a_bad_file_gets_one_line_and_the_board_is_kept(run):
    Path("good").write_text("x-\n")
    Path("bad").write_text("xo\n")
    out = run("menu", stdin="1\ngood\n1\nbad\n1\nno\x1bne\n3\n").out
    assert "bad, line 1, column 2: 'o' is not a square; use x, - or 0 to 8\nWhat" in out
    assert "no\\x1bne: cannot be read" in out
    assert "0|x| |\n_|0|1|" in out


def test_ctrl_c_leaves_quietly(monkeypatch, capsys):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    menu()
    assert capsys.readouterr().out.endswith("6- Quit\n\n")
