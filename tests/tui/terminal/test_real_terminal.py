import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper.storage.history import History
from support.needs import need
from support.tmux import PROMPT, Tmux, until

# The shell's own process becomes the game, so that the test knows which one to signal.
GAME = "sh -c 'echo $$ >pid; exec minesweeper --board board'"
PLAIN_GAME = GAME.replace("--board", "--plain --board")


@pytest.fixture
def tmux(tmp_path, home):
    home.mkdir()
    (home / "settings.ini").write_text("tiles = small")
    need(shutil.which("tmux"), "tmux")
    Path("board").write_text("x--\n---\n--x\n")
    terminal = Tmux(tmp_path)
    yield terminal
    terminal.close()


def game_process():
    return int(Path("pid").read_text())


def modes(tmux):
    flags = [tmux.ask(flag) for flag in ("alternate_on", "cursor_flag", "mouse_any_flag")]
    return flags, Path("modes").read_text()


def test_a_students_breakpoint_waits_and_a_watched_game_opens_its_review(tmux):
    Path("p.py").write_text(
        "def choose(rows, mines):\n"
        "    if rows[0][0] == '-':\n"
        "        breakpoint()\n"
        "    return divmod(''.join(rows).index('-'), 9)\n"
    )
    tmux.enter("minesweeper bot --player p.py --seed 1 --watch 3 --move-seconds 0.2")
    tmux.expect("(Pdb)").enter("__import__('time').sleep(0.4) or mines * 111").expect("1110")
    tmux.enter("c").expect("Risks").press("q").expect("seed 1, game 3")


def test_from_the_start_screen_to_a_win(tmux):
    tmux.enter("minesweeper; echo exit $?").expect("Beginner")
    tmux.press("5", "Enter", "0", "Enter").expect("_|0|1|2|3|4|")
    tmux.press("Up", "Left").expect("Row 1, column 1").press("Space").expect("You win")
    tmux.press("q").expect("exit 0")


def test_keys_that_are_typed_before_the_first_frame_act_on_the_remembered_choices(tmux):
    tmux.enter("minesweeper; echo exit $?").expect("Beginner")
    tmux.press("5", "Enter", "0", "Enter").expect("_|0|1|2|3|4|").press("q").expect("exit 0")
    tmux.enter("clear; stty -icanon; sleep 0.5; minesweeper").press("s", "Space").expect("You win")
    assert "_|0|1|2|3|4| " in tmux.screen.replace("\n", " ")


def test_a_loss_with_odds_a_hint_and_a_review(tmux):
    tmux.enter(GAME).expect("Row 1, column 1")
    tmux.press("Space", "o").expect("25|\xb225").press("t").expect("provably safe")
    tmux.press("Home", "PageUp", "Space").expect("You lose").expect("25.0%")
    tmux.press("r").expect("Move 2 of 2").press("Escape").expect("You lose")


@pytest.mark.parametrize("way_out", ["q", "C-c", "C-z", "SIGTERM", "crash"])
def test_every_way_out_leaves_the_terminal_as_it_was(tmux, way_out):
    Path("crash.py").write_text(
        "from minesweeper.cli.main import main\n"
        "from minesweeper.play.running_game import RunningGame\n"
        "RunningGame.move = lambda *_: 1 / 0\nmain(['--board', 'board'])\n"
    )
    tmux.enter("stty -g >modes; echo noted $?").expect("noted 0")
    before = modes(tmux)
    game = "python crash.py" if way_out == "crash" else GAME
    tmux.enter(f"{game}; stty -g >modes; echo left $?").expect("Row 1, column 1")
    assert modes(tmux) != before
    if way_out == "SIGTERM":
        os.kill(game_process(), signal.SIGTERM)
    else:
        tmux.press("Space" if way_out == "crash" else way_out)
    tmux.expect("left 0")
    assert modes(tmux) == before
    assert "Traceback" not in tmux.screen
    assert ("internal error" in tmux.screen) == (way_out == "crash")


def test_ctrl_z_pauses_and_fg_comes_back(tmux):
    tmux.enter(GAME).expect("Row 1").press("Space").expect("|2|").press("C-z").expect("Stopped")
    tmux.enter("fg").expect("Paused").press("p", "Up").expect("Row 0, column 1")
    assert tmux.ask("mouse_any_flag") == "1"


@pytest.mark.parametrize("prefix", ["", "trap '' HUP; "])
def test_a_closed_terminal_ends_the_process(tmux, prefix):
    tmux.enter(prefix + GAME).expect("Row 1").close()
    until(lambda: has_ended(game_process()))


def test_a_game_survives_kill_9(tmux, home):
    tmux.enter(GAME).expect("Row 1").press("Space", "Up", "f").expect("0| |F| |")
    until(lambda: stored_moves(home) == 2)  # a move is painted first, and saved straight after
    os.kill(game_process(), signal.SIGKILL)
    tmux.expect(PROMPT).enter("reset; minesweeper").expect("Continue")
    tmux.press("c").expect("0| |F| |").expect("1| |2| |")


def test_a_burst_of_clicks_is_taken_whole_and_in_order(tmux):
    tmux.enter("minesweeper --size 12 --mines 50")
    x, y = tmux.find(" 0| |")
    squares = [(x + 3 + 2 * column, y) for column in (*range(12), 5)]
    tmux.send("".join(f"\x1b[<2;{x};{y}M\x1b[<2;{x};{y}m" for x, y in squares))
    tmux.expect("0|F|F|F|F|F| |F|F|F|F|F|F|").expect("Row 0, column 5")


def test_a_held_s_does_not_confirm_itself(tmux):
    tmux.enter(GAME).expect("Row 1").press("Space").expect("|2|").press("s").expect("again")
    tmux.press(*"s" * 9, "Down").expect("Row 2")
    assert "|2| |" in tmux.screen
    tmux.press("s").expect("again").press("s").expect("The same board")


def test_learn_opens_a_lesson_with_the_course_behind_it(tmux):
    tmux.enter("minesweeper learn 1-2-1").expect("The rule").press("Escape").expect(">  1-2-1")


def test_a_paste_is_not_played(tmux):
    tmux.enter(GAME).expect("Row 1").press("Space").expect("|2|")
    tmux.command("set-buffer", "class q", ";", "paste-buffer", "-p")
    assert "|2| |" in tmux.press("Down").expect("Row 2, column 1").screen


def test_i_copies_the_game_id_and_prints_it_on_leaving(tmux):
    tmux.command("set", "-g", "set-clipboard", "on")
    tmux.enter(GAME).expect("Row 1").press("Up", "Right", "Space", "Home", "PageDown", "Space")
    tmux.expect("You win").press("i").expect("copied").press("q").expect("time to beat")
    copied = tmux.command("show-buffer")
    assert copied.startswith("3x3:")
    assert copied in tmux.screen


@pytest.mark.parametrize(
    ("environment", "setting", "under"),
    [
        ("LC_ALL=C.UTF-8", "", "\u2580"),
        ("LC_ALL=C", "", "-"),
        ("LC_ALL=C.UTF-8", "ascii = yes", "-"),
    ],
)
def test_large_tiles_need_no_half_blocks(tmux, home, environment, setting, under):
    (home / "settings.ini").write_text(setting)
    tmux.enter(f"{environment} {GAME}").expect("0|   |   |   |").expect(f"{under * 3} {under * 3}")


def test_unknown_sequences_and_ctrl_s_do_nothing(tmux):
    tmux.enter(GAME).expect("Row 1").send("\x1b[1;5Q\x1bOS\x1b[99~\x13").press("Down")
    tmux.expect("Row 2, column 1")


def test_esc_and_a_key_that_come_together_both_act(tmux):
    tmux.enter(GAME).expect("Row 1").send("\x1bt").expect("Your progress will appear")


def test_any_resize_leaves_the_game_whole(tmux):
    tmux.enter(GAME).expect("Row 1").press("Space").expect("1| |2| |")
    before = re.sub("Time.*", "", tmux.screen)
    tmux.command("resize-window", "-x", "20", "-y", "5")
    tmux.expect("Too small")
    tmux.command("resize-window", "-x", "1", "-y", "1")
    tmux.command("resize-window", "-x", "80", "-y", "24")
    until(lambda: re.sub("Time.*", "", tmux.screen) == before, lambda: tmux.screen)


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [
        ("TERM=xterm-256color LC_ALL=C", True),
        ("TERM=xterm", True),
        ("TERM=no-such-terminal", True),
        ("TERM=vt100", False),
        ("TERM=xterm-256color NO_COLOR=1", False),
    ],
)
def test_it_plays_on_any_terminal(tmux, environment, coloured):
    tmux.enter(f"{environment} {GAME}").expect("Row 1").press("Up", "Right", "Space")
    painted = tmux.expect("0| |1|0|").command("capture-pane", "-pe")
    assert bool(re.search(r"\x1b\[(\d;)*3[0-8]", painted)) == coloured


def test_a_dumb_terminal_gets_plain_play(tmux):
    tmux.enter(f"TERM=dumb {GAME}").expect("cannot place the cursor")
    tmux.enter("0 0").expect("You lose")


def test_a_board_can_be_piped_into_the_game(tmux):
    tmux.enter("cat board | minesweeper --board -").expect("Row 1").press("Space").expect("|2|")


def test_ctrl_c_stops_the_bot_with_its_figures_so_far(tmux):
    tmux.enter("minesweeper bot --games 9999999").expect("% won").press("C-c")
    tmux.expect("95% interval").expect("games a second")
    assert "Traceback" not in tmux.screen


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True)
    return state.stdout.strip()[:1] in (b"", b"Z")


def stored_moves(home):
    with closing(History(str(home), time.time)) as history:
        return len(history.record(game).moves) if (game := history.listing(1)) else 0


def stored_seconds(home):
    with closing(History(str(home), time.time)) as history:
        return history.listing(1).seconds


@pytest.mark.parametrize("between", ["", "bg; sleep 0.3; "])
@pytest.mark.parametrize("game", [GAME, PLAIN_GAME])
def test_a_stopped_game_can_be_killed(tmux, game, between):
    tmux.enter(game).expect("Mines 2").press("C-z").expect("Stopped")
    tmux.enter(f"{between}kill %1")
    until(lambda: has_ended(game_process()))


def test_ctrl_z_stops_the_clock_in_plain_play(tmux, home):
    tmux.enter(PLAIN_GAME).expect("Mines 2").enter("1 1").expect("|2|")
    tmux.press("C-z").expect("Stopped")
    before = stored_seconds(home)
    tmux.enter("sleep 2; echo slept $?; fg").expect("slept 0").enter("f 0 0").expect("0|F|")
    assert 0 < before <= stored_seconds(home) < before + 2


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_time_since_the_last_move_in_plain_play(tmux, home, name):
    tmux.enter(PLAIN_GAME).expect("Mines 2").enter("1 1").expect("|2|")
    time.sleep(0.3)
    os.kill(game_process(), getattr(signal, name))
    until(lambda: has_ended(game_process()))
    assert stored_seconds(home) >= 0.3


@pytest.mark.parametrize(
    ("victim", "name", "ending"),
    [("bot", "SIGTERM", "exit 143"), ("job", "SIGKILL", "exit 1"), ("bot", "SIGKILL", "exit 137")],
)
def test_the_bot_and_its_jobs_end_together(tmux, victim, name, ending):
    bot = "sh -c 'echo $$ >pid; exec minesweeper bot --games 9999999 --jobs 2'"
    tmux.enter(f"{bot}; echo exit $?").expect("% won")
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).split()
    parents = dict(zip(map(int, listed[::2]), map(int, listed[1::2])))
    family = [game_process()]
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == member]
    os.kill(family[0 if victim == "bot" else -1], getattr(signal, name))
    tmux.expect(ending)
    until(lambda: all(map(has_ended, family)))
    assert "Traceback" not in tmux.screen
    assert ("95% interval" in tmux.screen) == (ending != "exit 137")


def test_an_unmarked_paste_is_a_paste_and_a_fast_players_keys_are_keys(tmux):
    tmux.enter(GAME).expect("Row 1, column 1").send("9x9:4,2,m871eab80179c3544327b0")
    time.sleep(0.3)
    tmux.send("khfl ").expect("0|F|1|")
    assert "Assisted" not in tmux.screen
    tmux.press("Escape").expect("Start").send("5x5:3,4,mfa2f220").expect("Paste again")


@pytest.mark.parametrize(("term", "mouse"), [("vte-256color", "1"), ("vt220", "0")])
def test_the_mouse_goes_by_terminfo_and_not_by_the_name(tmux, term, mouse):
    Path("entry").write_text("vte-256color|a stand-in,\n\tuse=xterm-256color,\n")
    need(shutil.which("tic"), "tic")
    subprocess.run(["tic", "-x", "-o", "terminfo", "entry"], check=True)
    tmux.enter(f"TERMINFO=terminfo TERM={term} {GAME}").expect("Row 1, column 1")
    assert tmux.ask("mouse_any_flag") == mouse


def test_ctrl_l_repaints(tmux):
    tmux.enter(GAME).expect("Row 1, column 1")
    Path(tmux.ask("pane_tty")).write_text("\x1b[Ha stray line")
    tmux.expect("a stray line").press("C-l")
    until(lambda: "stray" not in tmux.screen and "Row 1, column 1" in tmux.screen)
