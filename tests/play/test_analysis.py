import json
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from minesweeper.coach.explaining.hints import find_hint
from minesweeper.play.analysis import (
    Draft,
    KeptPositions,
    blank_draft,
    examine,
    paste_reader,
    read_draft,
)
from minesweeper.rules.grid import grid_of
from minesweeper.rules.position import position_of
from minesweeper.tui.question import Go, Place
from minesweeper.tui.terminal.events import Paste
from support.boards import fitting_layouts, scattered, small_positions, touching


def pasted_draft(text):
    return read_draft(paste_reader(text))


@st.composite
def drafts(draw, side=None, marks="----F012345678"):
    grid = grid_of(side or draw(st.integers(1, 6)), side or draw(st.integers(1, 8)))
    text = draw(st.text(marks, min_size=grid.size, max_size=grid.size))
    return Draft(grid, text, draw(st.integers(0, grid.size)))


@given(drafts())
@example(Draft(grid_of(3, 5), "-" * 15, 2))
@example(Draft(grid_of(1, 5), "00000", 2))
def test_what_is_written_copied_or_kept_is_read_back(tmp_path, draft):
    assert pasted_draft(draft.text)[0][1:] == draft[1:]
    assert pasted_draft(draft.text)[0].grid.rows == draft.grid.rows
    KeptPositions(str(tmp_path)).keep(draft)
    assert KeptPositions(str(tmp_path)).latest().text == draft.text
    assert pasted_draft(draft._replace(total_is_assumed=True).text)[0].total_is_assumed


@pytest.mark.parametrize(
    ("text", "marks", "mines", "note"),
    [
        ("11-x\nx---", "11------", 2, ""),
        ("11??\nF???\n", "11--F---", None, ""),
        ("..1#\n..1#\n", "001-001-", None, "revealed 0"),
        ("4x2x3\r\n11HH\r\nFHHH\r\n", "11--F---", 3, ""),
        ("12--\n*---\n", "12--F---", None, ""),  # no layout, since the 2 lacks a mine
        ("2 4 3\n11??\n????\n", "11------", 3, "is its size"),
        ("Stuck, with 3 mines\n11??\n????\n", "11------", 3, "title gives the total"),
        ("Total mines: 3\n11??\nF???\n", "11--F---", 3, "title gives the total"),
        *[
            (f"{title}\n11??\n????\n", "11------", None, "not read as a total")
            for title in ("3 mines left", "I found 2 mines so far", "Mines: 3/10", "Mines: 1,000")
        ],
        ("11--\n*---\n", "11--F---", None, ""),
        ("Mines: 3\n11--\nx---\n", "11--F---", None, "since it has flags"),
        ("11--\nx---\n", "11------", 1, "taken as all of the mines"),
        ("Mines: 3\n11??\nF???\n", "11--F---", None, "since it has flags"),
    ],
)
def test_the_total_is_the_one_that_the_text_states_or_else_is_assumed(text, marks, mines, note):
    draft, said = pasted_draft(text)
    assert (draft.marks, None if draft.total_is_assumed else draft.mines) == (marks, mines)
    assert note in said
    assert bool(said) == bool(note)


def totals_that_fit(position, clues):
    hidden = [index for index, mark in enumerate(position.marks) if mark == "-"]
    needs = [(touching(position.grid, clue), int(position.marks[clue])) for clue in clues]
    return {
        count
        for count in range(len(hidden) + 1)
        for mines in combinations(hidden, count)
        if all(len(around.intersection(mines)) == need for around, need in needs)
    }


@given(drafts(3, "-----11223"))
def test_the_clues_at_fault_disagree_and_each_is_needed_or_else_the_total_is_named(draft):
    position, findings = draft.position, examine(draft.position)
    totals = totals_that_fit(position, [i for i, mark in enumerate(draft.marks) if mark != "-"])
    assert (findings.evaluator is not None) == (draft.mines in totals)
    assert bool(findings.at_fault) == (not totals)
    if findings.at_fault:
        assert not totals_that_fit(position, findings.at_fault)
        assert all(totals_that_fit(position, findings.at_fault - {c}) for c in findings.at_fault)
    elif draft.mines < min(totals):
        assert f"at least {min(totals)} mine" in findings.summary
    elif draft.mines > max(totals):
        assert f"at most {max(totals)} mine" in findings.summary


@given(small_positions().filter(lambda position: position.marks.count("-") <= 11))
@example(position_of(["-1-1-1-", "-------"], 2))
def test_an_assumed_total_fits_and_proves_only_what_every_total_does(position):
    findings = examine(position._replace(mines=2), total_is_assumed=True)
    every_total = [position._replace(mines=total) for total in range(position.grid.size + 1)]
    layouts = [layout for each in every_total for layout in fitting_layouts(each)]
    totals, solution = sorted({len(layout) for layout in layouts}), findings.evaluator.solution
    assert findings.position.mines == min(totals, key=lambda total: abs(total - 2))
    assert findings.totals.split(" to ") == [*dict.fromkeys(map(str, (totals[0], totals[-1])))]
    assert solution.safe == solution.odds.keys() - set().union(*layouts)
    assert solution.mines == set.intersection(*layouts)
    proven = {square for square, odds in solution.odds.items() if odds in (0, 1)}
    assert proven == solution.safe | solution.mines


def test_a_hint_does_not_count_on_an_assumed_total():
    """At the least total, a count of the mines is often the easiest proof."""
    for seed in range(150):
        position = scattered(4, 5, 4, 5, seed)[0]
        findings = examine(position._replace(mines=0), total_is_assumed=True)
        hint = find_hint(findings.position, findings.evaluator.solution, 0, (), findings.evaluator)
        assert findings.totals.isdigit() or not hint.proof or hint.proof.hardest != "mine-count"


def typed_in(player):
    return player.app.screen.board.draft.marks.rstrip("-")


def test_a_typed_position_outlasts_a_blank_board_a_paste_and_a_launch(launch):
    launch().press("y", "1", "2").close()
    player = launch()
    player.app.go(Go(Place.ANALYSIS, draft=blank_draft(16, 30, 99)))
    player.look().close()
    launch().press("y", Paste("2x2x1\n1H\nHH"), "n", "3").close()
    player = launch().press("y")
    assert [typed_in(player), *(typed_in(player.press("u", "u")) for _ in "ab")] == ["3", "1", "12"]


def test_two_copies_that_type_in_turns_keep_both_positions(launch):
    first, second = launch().press("y"), launch().press("y")
    for _ in range(12):
        first.press("1"), second.press("2")
    player = launch().press("y")
    assert {typed_in(player), typed_in(player.press("u", "u"))} == {"1" * 12, "2" * 12}


def test_the_last_ten_are_kept_and_so_is_an_earlier_releases_one(home):
    home.mkdir()
    (home / "analysis.mine").write_text("2x1x1\n1H\n")
    for mines in range(11):
        KeptPositions(str(home)).keep(Draft(grid_of(4, 4), "1" + "-" * 15, mines))
        kept = KeptPositions(str(home)).all()
        assert (kept[0].marks == "1-") == (mines < 9)
    assert [draft.mines for draft in kept] == [*range(1, 11)]


def test_what_is_copied_is_printed_at_the_end(launch):
    player = launch().press(Paste("2x1x1\n1H\n"), "i")
    assert player.app.context.to_print_on_exit == ["2x1x1\n1H"]


def test_the_squares_that_touch_no_clue_are_room_for_mines():
    assert "at most 3 mines" in examine(position_of(["1---"], 4)).summary


def test_the_cause_names_the_clues():
    assert examine(position_of(["1-2", "---", "3--"], 3)).summary == (
        "No layout fits the 1 at row 0, column 0 and the 3 at row 2, column 0."
    )


def test_odds_gives_the_guesses_best_first_and_any_square_that_is_asked_for(run):
    def fields(*options, rows="---1\n-3-1\n--21\n----\n"):
        return json.loads(run("odds", "-", "--mines", 5, "--json", *options, stdin=rows).out)

    guesses = fields()["guesses"]
    assert fields()["win_chance"] == 17 / 26
    first = {"row": 2, "column": 1, "survives": 18 / 26, "leads_on": 12 / 26, "wins": 17 / 26}
    assert guesses[0] == pytest.approx(first)
    assert [each["wins"] for each in guesses] == [17 / 26, 0.5, 0.5, 12 / 26]
    assert fields("--square", "2,1")["guesses"] == guesses
    assert fields("--square", "1,0")["guesses"][4:] == [
        pytest.approx({"row": 1, "column": 0, "survives": 15 / 26, "leads_on": 0, "wins": 9 / 26})
    ]
    assert fields(rows="0---\n----\n----\n")["guesses"] == []


@pytest.mark.parametrize(("square", "cause"), [("0,0", "already revealed"), ("5,0", "from 0 to 1")])
def test_a_square_that_cannot_be_weighed_is_a_bad_argument(run, square, cause):
    code, out, err = run("odds", "-", "--square", square, stdin="1-\nx-\n")
    assert (code, out, cause in err) == (2, "", True)


def test_odds_and_stats_can_be_listened_to(run, play):
    out = run("--spoken", "odds", "-", "--square", "1,0", stdin="--x1\nx3-1\nx-21\n-xx-\n").out
    assert "Odds of a mine in row 1: column 0, 42.3%; column 2, 23.1%." in out
    assert "Row 2, column 1 survives 69%, leads on 46%, wins 65%." in out
    assert "It can teach nothing" in out
    play(["x--", "---", "--x"]).reveal((0, 1)).wait(65).clear_board()
    play(["x--", "---", "--x"]).reveal((0, 1)).wait(5).reveal((0, 0))
    out += run("stats", "--spoken").out + run("--spoken", "stats", "--games").out
    assert "Your best time is 65.000 seconds." in out
    assert "won in 1 minute 5 seconds, on 3 by 3, 2 mines." in out
    assert not any(sign in out for sign in ("|", "#", "  ", "3x3"))


def test_without_a_terminal_analyze_prints_the_position_or_the_last_one(run, home, tmp_path):
    (tmp_path / "p").write_text("11??\nF???\n")
    assert "0| 1 | 1 | 0%|50%|" in run("analyse", "p", "--mines", 2).out
    KeptPositions(str(home)).keep(Draft(grid_of(1, 3), "-2-", 1))
    assert run("analyze") == (
        1,
        "",
        "minesweeper: The clues need at least 2 mines, but the total is 1.\n",
    )
    assert run("analyze", "p", "--size", 4).code == 2
    assert "9 mines do not go on 8 squares" in run("analyze", "p", "--mines", 9).err


def test_a_board_that_is_shrunk_has_no_more_mines_than_squares():
    assert blank_draft(9, 9, 30).resized(2, 3).mines == 6
