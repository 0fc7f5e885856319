import json
import sqlite3
from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.coach.clicks.ledger import Account, ledger_of, losses_by_account
from minesweeper.rules.measures import measure
from minesweeper.rules.playback import game_after
from minesweeper.rules.record import record_of
from minesweeper.storage.history import History
from support.boards import scattered
from support.fake_terminal import FakeClock
from support.studying import controller_of


def reviewed(run, *arguments):
    return json.loads(run("review", *arguments, "--json").out)


def played(play):
    game = play(["---x-", "-x---", "-----", "-----"])
    game.reveal((2, 0), (2, 0))  # an opening would have revealed it; then a wasted chord
    game.at(1, 1).press("f").reveal((2, 0))  # a flag and a chord solve the opening and one more
    game.at(0, 3).press("f", "Space", "f")  # set, clicked on, and taken off
    return game.reveal((1, 2), (0, 3))


def test_each_click_is_put_down_to_what_it_was(play):
    clicks = ledger_of(played(play).controller.current.record())
    assert [(click.account.name, click.loss) for click in clicks[:7]] == [
        *(("NEEDLESS_REVEAL", 1), ("WASTED", 1), ("EVEN", 0), ("EVEN", 0)),
        *(("UNUSED_FLAG", 1), ("WASTED", 1), ("UNUSED_FLAG", 1)),
    ]
    assert (clicks[3].flags, clicks[3].solved) == ((6,), 2)


def test_a_flag_is_charged_to_the_first_chord_only_and_a_chord_can_pay_or_not(play):
    game = play(["---", "-x-", "---"]).reveal((0, 1)).at(1, 1).press("f").reveal((0, 1), (1, 0))
    game.reveal((2, 1))
    losses = [(click.account, click.loss) for click in ledger_of(game.controller.current.record())]
    assert losses[2:] == [(Account.GOOD_CHORD, -2), (Account.GOOD_CHORD, -1), (Account.EVEN, 0)]
    game = play(["x--x"]).reveal((0, 1)).at(0, 0).press("f").reveal((0, 1))
    assert ledger_of(game.controller.current.record())[-1][4:6] == (Account.POOR_CHORD, 1)


@settings(max_examples=60)
@given(
    seed=st.integers(0, 50),
    inputs=st.lists(
        st.tuples(st.sampled_from(["reveal", "flag", "chord", "undo"]), st.integers(0, 19)),
        min_size=15,
    ),
)
def test_every_click_is_counted_and_the_losses_add_up(tmp_path, seed, inputs):
    (tmp_path / "nowhere").touch()
    controller = controller_of(History(str(tmp_path / "nowhere"), FakeClock()), FakeClock())
    layout = scattered(4, 5, 3, 0, seed)[1]
    controller.start(record_of(layout))
    made, game = 0, controller.current.game
    for kind, square in inputs:
        if kind == "undo" and game.state == "running":
            controller.undo()
        elif (
            kind != "undo" and not game.over and (kind, square in layout.mines) != ("reveal", True)
        ):
            made += max(len(game.targets(kind, square)), 1) if kind == "flag" else 1
            controller.move(kind, square)
    record = controller.current.record()
    measures = measure(record, game_after(record))
    assert measures.clicks == made
    assert sum(losses_by_account(ledger_of(record)).values()) == made - measures.solved


def test_wasted_clicks_survive_a_restart_an_export_and_an_import(play, launch, run):
    game = play(["x1--", "11-x", "----"], from_file=True).reveal((0, 2)).press("Up", "Left", "f")
    game.press("Space", "Space").click_cell(*game.cell_of(2, 0), "middle").close()
    launch().press("c").reveal((1, 3))
    counts = {"left": 2, "right": 1, "chord": 3}
    assert reviewed(run)["clicks"] == counts
    assert json.loads(run("review", "-", "--json", stdin=run("export").out).out)["clicks"] == counts


def test_a_hundred_useless_clicks_show_in_the_efficiency(play, run):
    game = play(["x--", "---", "--x"]).reveal((0, 2)).press(*["Space"] * 98).reveal((2, 0))
    fields = reviewed(run)
    assert (fields["efficiency"], fields["3bv_solved"], len(fields["moves"])) == (0.02, 2, 2)
    assert fields["fewest"] == [["reveal", 0, 2], ["reveal", 2, 0]]
    assert "Efficiency 2%" in game.press("r").text


def test_a_game_with_no_count_shows_no_efficiency(play, launch, run, home):
    play(["x--", "---", "--x"]).reveal((0, 2)).close()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db, db:
        db.execute("DELETE FROM wasted_clicks")
    game = launch().press("c").reveal((0, 2), (2, 0)).press("r")
    assert (reviewed(run)["clicks"], reviewed(run)["efficiency"]) == (None, None)
    assert "Efficiency" not in game.text + run("review", "--plain").out
    assert "from before clicks were counted" in game.press("e").text


def test_the_review_shows_the_sum_each_loss_and_the_fewest(play):
    game = played(play).press("r", "e")
    assert "9 clicks - 2 3BV = +7" in game.text
    assert "+3 wasted clicks +2 flags never used +1 reveals beside an opening +1 the" in game.text
    assert "Reveal: wastes 1 It solved no 3BV" in game.press("n").text
    assert game.role_of(3, 0) == "safe"
    assert "Click 5 of 9" in game.press("n", "n").screen
    assert (game.role_of(0, 3), game.role_of(3, 3)) == ("shown mine", "faded clue")
    assert "knowing where the mines are" in game.press("f").text
    assert game.row(3) == "3| | | | | |"
    assert game.wait(60).app.screen.stepper.game.state == "won"
    assert "Click 5 of 9" in game.press("Esc").screen
    assert [game.press("e").with_role("chosen") for _ in "ee"] == [" Time ", " Risks "]


def test_flagging_from_a_clue_counts_one_for_each_flag(play, run):
    play(["x-x-x"]).reveal((0, 1)).press("f").reveal((0, 4))
    assert reviewed(run)["clicks"] == {"left": 2, "right": 2, "chord": 0}


def test_the_sum_is_in_the_text_and_whole_in_a_small_window(play, run):
    game = played(play).resize(10, 30).press("r", "e")
    shown = game.text
    while "T more" in game.screen:
        shown += game.press("t").text
    assert "clicks" not in run("review", "--spoken").out
    for text in (shown, run("review", "--plain").out, run("review", "--spoken", "--all").out):
        for part in ("9 clicks", "+3 wasted clicks", "+2 flags never used", "knowing the mines"):
            assert part in text
