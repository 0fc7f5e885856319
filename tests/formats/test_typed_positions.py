"""Positions as people bring them from other programs. The files are in typed/."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import readBoard
from minesweeper.formats.board import BoardError
from minesweeper.play.analysis import paste_reader, read_draft
from minesweeper.tui.drawing.frame import Span, flow, unbroken
from minesweeper.tui.terminal.events import Paste

TYPED = Path(__file__).parent / "typed"
ROWS = ["01-----", "011----", "11-----", "-------", "-------"]
GAME_ID = "5x5:3,4,mfa2f220"


def draft_in(text):
    return read_draft(paste_reader(text))[0]


def rows_in(text):
    draft = draft_in(text)
    return draft.grid.split(draft.position.marks)


def text_of(name):
    return (TYPED / name).read_text()


def test_flags_are_no_total_and_only_what_every_total_proves_is_proven(run):
    code, out, _ = run("analyze", TYPED / "star-flags.txt")
    assert (code, "A total of 4 mines is assumed. The clues allow 2 to 17." in out) == (0, True)
    cells = [line.split("|")[1:-1] for line in out.splitlines() if line[1:2] == "|"][:5]
    safe = [(r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell == " 0%"]
    assert safe == [(0, 3), (1, 3), (2, 2), (2, 3), (3, 2)]
    assert sum(cell.strip().startswith("~") for row in cells for cell in row) == 17
    assert "assumed" not in run("analyze", TYPED / "star-flags.txt", "--mines", 2).out


def test_the_usual_total_moves_to_one_that_fits(run):
    code, out, _ = run("analyze", TYPED / "no-total.txt")
    assert (code, "A total of 8 mines is assumed. The clues allow 8." in out) == (0, True)


def test_the_header_says_that_the_total_is_assumed_until_it_is_set(launch):
    player = launch().press(Paste(text_of("star-flags.txt")))
    assert "Mines 4 assumed (2 to 17)" in player.lines[player.placement.header.top]
    assert "5 squares are safe under every total" in player.text
    player.press("w").type("out").press("Enter").close()
    assert draft_in(Path("out").read_text()).total_is_assumed
    player = launch().press("y")
    assert "assumed" in player.text
    assert "assumed" not in player.press("m", "2", "Enter").text
    assert "20 squares are safe" in player.text


def test_odds_takes_no_total_from_flags_or_an_assumption_and_names_those_that_fit(run):
    allowed = "the clues allow 2 to 17"
    assert allowed in run("odds", TYPED / "star-flags.txt", "--mines", 1).err
    assumed = run("odds", "-", stdin=draft_in(text_of("star-flags.txt")).text)
    assert (assumed.code, "only assumed" in assumed.err, allowed in assumed.err) == (1, True, True)
    flagged = run("odds", "-", stdin="01*---\n011---\n11----\n------\n----**\n")
    assert (flagged.code, "may be flags" in flagged.err) == (1, True)


def test_a_titles_total_is_used():
    assert draft_in(text_of("titled-total.txt"))[2:] == (7, False)


def test_metasweepers_board_gives_its_view_to_odds_and_its_layout_to_the_rest(run):
    text, layout = (
        text_of("meta-board.board"),
        ["--x---x", "-------", "----x--", "x----x-", "--x---x"],
    )
    expected = run("odds", "-", "--mines", 7, "--json", stdin="\n".join(ROWS)).out
    view_alone = text[: text.index("[real]")] + text[text.index("[view]") :]
    for form in (text, view_alone, text.replace("\n", "\r\n"), text.replace("\n", "\r")):
        assert run("odds", "-", "--json", stdin=form) == (0, expected, "")
        assert (draft_in(form).flags, draft_in(form)[2:]) == ({2}, (7, False))
    assert ["".join(row) for row in readBoard(TYPED / "meta-board.board")] == layout
    for wrong, cause in [("mines: 8", "says 8 mines"), ("mines: many", "a line like 'mines: 9'")]:
        assert cause in run("odds", "-", stdin=text.replace("mines: 7", wrong)).err
    assert "[view] is not 5 rows of 7" in run("odds", "-", stdin=text.rstrip()[:-1]).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_of("number-codes.txt"), "- for a hidden square"),
        ("0 1 -1\n1 1 -1\n-1 -1 -1\n", "- for a hidden square"),
        (text_of("ruled-table.txt"), "a table with a frame or rules"),
        ("| 0 | 1 |   |\n|---|:---:|---|\n| 1 | 1 |   |\n", "a table with a frame or rules"),
        (text_of("two-line-size.txt"), "its size is on two lines"),
    ],
)
def test_a_form_that_is_not_read_is_refused_for_its_own_cause(run, text, cause):
    code, _, err = run("odds", "-", "--mines", 7, stdin=text)
    assert (code, cause in err) == (1, True), err


@pytest.mark.parametrize("title", ["Stuck here", "help", "hmm", "Expert game 3\nwhat now?", ""])
@pytest.mark.parametrize("hidden", "UuQ")
def test_a_title_over_rows_of_letters_costs_no_row(title, hidden):
    rows = text_of("titled-letters.txt").split("\n", 1)[1].replace("U", hidden)
    assert rows_in(f"{title}\n{rows}") == ["01-----", "01-----", "11-----", "-------", "--2----"]


def test_an_export_in_a_code_fence_is_read(run):
    assert json.loads(run("review", TYPED / "fenced-export.json", "--json").out)["won"]


@pytest.mark.parametrize("keys", [[], ["y"]])
@pytest.mark.parametrize("hidden", "?U")
def test_a_row_of_digits_in_a_paste_is_no_mbf(launch, keys, hidden):
    player = launch().press(*keys, Paste(text_of("hex-row.txt").replace("?", hidden)))
    assert player.controller.has_game is False
    assert player.app.screen.board.draft.marks == "111000001-10000011100111" + "-" * 16


@pytest.mark.parametrize(
    "message", [GAME_ID, f"I took 0:12 on '{GAME_ID}'!", f"Try this one\n{GAME_ID}\nand good luck"]
)
def test_a_message_with_a_game_id_reads_alike_as_a_file_and_as_a_paste(run, launch, message):
    assert run("show", "-", stdin=message).out == run("show", GAME_ID).out != ""
    assert launch().press(Paste(message)).controller.current.setup.size == (5, 5, 3)


def test_a_row_of_digits_is_no_mbf_in_a_file_that_is_refused(run):
    assert run("show", "-", stdin="11100000\nUUUUUUUU\nUUUUUUUU\n").code == 1


def test_a_link_in_the_title_of_a_damaged_board_is_not_opened_instead():
    with pytest.raises(BoardError, match="this row has"):
        draft_in(f"From the board {GAME_ID}\nx--\n-x\n")


@pytest.mark.parametrize("window", [(24, 80), (24, 70), (20, 100)])
def test_the_panel_cuts_no_word(launch, window):
    player = launch().resize(*window).press(Paste(text_of("chart-wrap.mine")))
    player.press(*["Down"] * 4, *["Right"] * 5)
    assert "s" not in player.text.split()
    assert "safe squares" in player.text


@given(st.lists(st.text("ab", min_size=1, max_size=6), min_size=1), st.integers(6, 12))
def test_a_line_that_is_too_long_breaks_between_its_words(words, width):
    lines = flow([Span(unbroken(" ".join(words)))], width)
    texts = ["".join(span.text for span in line) for line in lines]
    assert (" ".join(texts).split(), max(map(len, texts)) <= width) == (words, True)
