"""One set of scenarios, played on the full screen and line by line."""

import io
import time
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from minesweeper.console.dialogue import Dialogue
from minesweeper.console.game import PlainGame
from minesweeper.play.signals import Signals
from minesweeper.rules.record import Origin, record_of, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.storage.history import History
from support.boards import layout_of
from support.fake_terminal import FakeClock
from support.studying import controller_of

WALLED = ["--x--", "--x--", "--x--"]


class FullScreen:
    def __init__(self, player):
        self.player, self.controller, self.clock = player, player.controller, player.clock

    def do(self, *lines):
        """Each is a line of plain play."""
        for line in lines:
            match line.split():
                case ["w", name]:
                    self.player.press("w").type(name).press("Enter")
                case ["f", row, column]:
                    self.player.at(row, column).press("f")
                case [row, column]:
                    self.player.reveal((row, column))
                case ["s"] if self.player.game.state == "running":
                    self.player.press("s", "s")
                case ["r"] if self.player.game.over:
                    self.player.press("r", "Esc")
                case [key]:
                    self.player.press(key)
        return self.player.text


class LineByLine:
    def __init__(self, record, folder):
        self.clock = FakeClock()
        self.controller = controller_of(History(folder, time.time), self.clock)
        self.controller.start(record)
        self.game = PlainGame(Dialogue(self.controller, Signals(), spoken=False))

    def do(self, *lines):
        for line in lines:
            with redirect_stdout(io.StringIO()) as out, patch("builtins.input", lambda _: "y"):
                self.game.enter(line)
        return " ".join(out.getvalue().split())


def walled(bonus=None):
    return record_of(layout_of(WALLED, bonus))._replace(origin=Origin.RANDOM)


@pytest.fixture(params=["full screen", "line by line"])
def begin(request, launch, home):
    games = []

    def start(record):
        if request.param == "full screen":
            return FullScreen(launch().start(record))
        games.append(LineByLine(record, str(home)))
        return games[-1]

    yield start
    for game in games:
        game.controller.close()
        game.controller.history.close()


def results(game):
    return [(g.result, g.counts, g.timed) for g in game.controller.history.ended()]


def test_a_win_sets_a_time(begin):
    game = begin(walled())
    game.do("0 0")
    game.clock.now += 4
    assert "New best time!" in game.do("0 4")
    assert results(game) == [("won", True, True)]
    assert game.controller.history.best_times(Setup(3, 5, 3), 2) == [4]


@pytest.mark.parametrize(
    ("lines", "assist"),
    [
        (["t"], "hint"),
        (["o"], "odds"),
        (["m"], "mines"),
        (["w out"], "written"),
        (["f 0 2", "u"], "undo"),
    ],
)
def test_each_assist_keeps_a_game_out_of_the_statistics(begin, lines, assist):
    game = begin(walled())
    assert "the game was assisted" in game.do("0 0", *lines, "0 4")
    assert list(game.controller.current.assists) == [assist]
    assert results(game) == [("won", False, False)]


def test_advice_before_the_deal_and_a_failed_write_are_no_assist(begin):
    game = begin(undealt_record(Setup()))
    assert "always safe" in game.do("o", "o", "t")
    assert "cannot be written" in game.do("w no/such")
    assert game.controller.current.protected
    assert not game.controller.current.assists


def test_a_loss_stays_on_the_record_after_undo(begin):
    game = begin(walled())
    assert "was a proven mine" in game.do("0 0", "1 2")
    assert "taken back" in game.do("u")
    game.do("0 4")
    assert results(game) == [("lost", True, False), ("won", False, False)]
    won = game.controller.open_game(game.controller.history.ended()[1])
    assert [move.square for move in won.moves] == [(0, 0), (0, 4)]


@pytest.mark.parametrize(
    ("between", "timed"), [([], True), (["r"], False), (["m"], False), (["i"], False)]
)
def test_playing_on_after_the_bonus(begin, between, timed):
    game = begin(walled(bonus=(1, 3)))
    assert "You found the bonus square" in game.do("0 0", "1 3")
    assert "Playing on" in game.do(*between, "c")
    game.do("0 4")
    assert results(game) == [("won", True, timed)]


def test_a_new_game_gives_up_a_running_one(begin):
    game = begin(walled())
    game.do("f 0 0", "s")
    assert results(game) == []
    game = begin(walled())
    game.do("0 0", "s")
    assert results(game) == [("abandoned", True, False)]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["u"], "no move to take back"),
        (["c"], "after a bonus win"),
        (["r"], "after the ending"),
        (["f 0 0", "0 0"], "That square is flagged"),
        (["0 0", "0 1"], "a 2 needs that many flags around it"),
    ],
)
def test_a_command_that_does_nothing_says_why(begin, lines, said):
    assert said in begin(walled()).do(*lines)


def test_a_game_can_be_played_with_no_database(tmp_path):
    (tmp_path / "home").write_text("a file is in the way")
    game = LineByLine(walled(), str(tmp_path / "home"))
    assert "You win" in game.do("0 0", "1 2", "u", "0 4")
    assert list(Path(tmp_path).iterdir()) == [tmp_path / "home"]


def daily():
    return walled()._replace(origin=Origin.DAILY, dealt_for=0, day="2026-01-05")


@pytest.mark.parametrize("look", ["m", "w out", "0 4"])
def test_the_daily_board_shows_nothing_before_its_start(begin, look):
    game = begin(daily())
    assert "starts at row 0, column 0" in game.do(look)
    assert (game.controller.current.moves, game.controller.current.assists) == ((), {})
    assert not Path("out").exists()


def test_a_try_at_the_daily_board_cannot_be_undone_off_the_record(begin, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))  # plain play asks first
    game = begin(daily())
    assert "cannot be taken back" in game.do("0 0", "m", "f 0 2", "u", "u")
    game.do("s")
    assert [(g.day, g.assisted) for g in game.controller.history.daily_games()] == [
        ("2026-01-05", True)
    ]
