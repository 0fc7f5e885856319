"""Nothing that took effort is lost, or made assisted, without a word first."""

import io
import json
from contextlib import redirect_stdout
from datetime import date
from random import Random
from unittest.mock import patch

import pytest

from minesweeper.console.dialogue import Dialogue
from minesweeper.console.game import PlainGame
from minesweeper.formats.game_json import game_text, parse_game
from minesweeper.play.daily import first_tries, streak
from minesweeper.play.signals import Signals
from minesweeper.rules.record import Origin, Outcome, record_of, undealt_record
from minesweeper.rules.setup import Setup
from minesweeper.tui.question import Go, Place
from minesweeper.tui.terminal.events import Paste
from support.boards import layout_of
from support.fake_terminal import Player
from support.studying import DAY, execute, wall_clock

WALLED = ["--x--", "--x--", "--x--"]
GAME_ID = "5x5:3,4,mfa2f220"
FIRST_TRY = "Win this first try"


def small_daily(day):
    record = record_of(layout_of(WALLED))
    return record._replace(origin=Origin.DAILY, dealt_for=0, day=day.isoformat())


@pytest.fixture(autouse=True)
def small_daily_boards(monkeypatch):
    monkeypatch.setattr("minesweeper.play.controller.daily_record", small_daily)


@pytest.fixture
def clock():
    return wall_clock()


@pytest.fixture
def copy(launch, clock):
    return lambda: launch(wall_clock=clock)


def results(player):
    return [game.result for game in player.history.ended()]


@pytest.mark.parametrize("keys", [["s"], ["Enter"], [Paste(GAME_ID)]])
def test_the_start_screen_asks_before_it_gives_up_a_saved_game(play, launch, keys):
    play(WALLED).reveal((0, 0)).close()
    player = launch().press(*keys)
    assert "That gives up your saved game." in player.text
    assert (player.controller.has_game, results(player)) == (False, [])
    assert results(player.press(keys[-1])) == ["abandoned"]


def test_a_game_from_the_command_line_says_what_its_first_move_costs(play, run):
    play(WALLED).reveal((0, 0)).close()
    assert "A move here gives up your saved 3x5 game" in run("--plain", "--size", 9).out
    assert run("--resume", "--plain").code == 0


def test_a_daily_try_waits_through_other_games(launch, run):
    launch().press("d", "Space").close()
    assert "daily game is kept" in run("--plain", "--size", 9, stdin="4 4\ns\ny\n").out
    player = launch().press("s", "Space").step_on_a_mine().press("Esc")
    assert "Continue daily board" in player.text
    assert "streak is 1 day" in player.press("d").clear_board().text


def test_the_daily_board_asks_for_the_game_in_hand_and_lets_a_saved_one_wait(play, launch):
    player = play(WALLED).reveal((0, 0)).press("Esc", "d")
    assert "gives up your running game" in player.text
    player.close()
    player = launch().press("d", "Space")
    assert (player.controller.current.first_try, results(player)) == (True, [])
    assert "ends your try" in player.press("s").text


def test_odds_that_are_left_on_show_in_the_header_and_stay_out_of_a_first_try(launch):
    player = launch().press("s", "o")
    assert "Odds on" in player.press("s").resize(10, 30).lines[0]
    assert "The odds are off" in player.resize(24, 80).press("Esc", "d").text
    assert "streak is 1 day" in player.press("Space").clear_board().text


@pytest.mark.parametrize("key", "tomu")
def test_an_assist_in_a_first_try_asks_first(launch, key):
    player = launch().press("d", "Space").at(0, 2).press("f", key)
    assert "will not count for your daily streak" in player.text
    assert not player.press("Left", key).controller.current.assists
    assert "Assisted" in player.press(key).screen


def test_writing_the_board_warns_in_its_prompt(launch):
    player = launch().press("d", "Space", "w")
    assert "will not count for your daily streak" in player.text
    assert "Assisted" in player.type("out").press("Enter").screen


@pytest.mark.parametrize("line", ["t", "o", "m", "u", "w out", "odds 0 3", "s"])
def test_plain_play_asks_too(run, line):
    out = run("--daily", "--plain", "--odds", stdin=f"0 0\nf 0 2\n{line}\nn\n0 3\n0 4\n").out
    assert "Go ahead? (y/n) The game goes on as it was." in out
    assert "Your daily streak is 1 day." in out


def test_taking_back_a_flag_before_the_first_reveal_is_no_assist(launch):
    player = launch().press("d", "f", "u", "Space")
    assert (player.game.state, player.controller.current.assists) == ("running", {})


def test_a_second_copy_offers_no_second_first_try(copy, run):
    first, second = copy().press("d"), copy().press("d")
    first.press("Space", "p")
    assert "open in another copy" in copy().press("d").text
    assert "began this board in another window" in second.press("Space").text
    assert (second.game.state, FIRST_TRY in second.text) == ("ready", False)
    first.close()
    assert "streak is 1 day" in second.press("Esc", "d").clear_board().text


def test_a_board_that_another_copy_has_finished_meanwhile_turns_to_practice(copy):
    first, second = copy().press("d"), copy().press("d", "f")
    first.press("Space").clear_board()
    assert "this is practice" in second.press("f", "Space").text
    assert "That was practice" in second.press("Space").step_on_a_mine().text
    assert streak(first.history) == 1


def test_a_board_opened_before_midnight_keeps_its_promise(copy, clock):
    clock.now += DAY / 2 - 60
    player = copy().press("d")
    assert FIRST_TRY in player.text
    clock.now += 120
    assert "streak is 1 day" in player.press("Space").clear_board().text


def test_an_unfinished_try_from_yesterday_keeps_the_streak_open(copy, clock):
    copy().press("d", "Space").clear_board().close()
    clock.now += DAY
    copy().press("d", "Space").close()
    clock.now += DAY
    player = copy()
    assert "1 day running" in player.screen
    assert "only once you win your unfinished try of 2026-03-10" in player.press("d").text
    assert "streak is 1 day" in player.press("Space").clear_board().text
    assert "streak is 3 days" in player.press("Esc", "c").clear_board().text


def test_playing_on_from_a_friends_daily_game_is_not_your_try(launch):
    fields = json.loads(game_text(small_daily(date.today()))) | {"moves": [[0, "reveal", 0, 0]]}
    player = launch()
    player.app.go(Go(Place.REVIEW, parse_game(json.dumps(fields).encode(), "friend")))
    player.look().press("c").step_on_a_mine()
    assert FIRST_TRY in player.press("Esc", "d").text


def test_a_damaged_try_does_not_bar_its_board(launch):
    (player := launch().press("d", "Space")).close()
    execute(player.history.path, "DELETE FROM layouts")
    player = launch().press("d")
    assert "The history was damaged" in player.text
    assert "The daily board of" in player.press("d").text


def test_after_a_pasted_board_a_new_game_is_a_new_board(launch, run):
    player = launch().press(Paste(GAME_ID), "Space").clear_board()
    assert "the board was pasted in" in player.text
    assert parse_game(run("export").out.encode(), "g").origin is Origin.PASTED
    in_hand = player.press("s").controller.current
    assert (in_hand.protected, in_hand.setup) == (True, Setup(5, 5, 3))


# Any inputs, in two copies, over several days

KEYS = [
    *"sssddcctomuwaref",
    *["Space"] * 6,
    *["Esc"] * 3,
    "Enter",
    "Enter",
    "Right",
    Paste(GAME_ID),
]
LINES = [*"sstomuac", "0 0", "0 0", "0 3", "f 0 2", "w out", "odds 0 4", "r"]
ASSISTS = {*"tomuwacr", "Enter", "w out", "odds 0 4"}


class Copy:
    """One launch, which remembers what it last showed."""

    def __init__(self, home, clock, random):
        setup = Setup(4, 4, 5)
        self.player = player = Player(home, setup, random.random() < 0.3, clock)
        controller, how = (
            player.controller,
            random.choice(["start screen", "size", "daily", "resume"]),
        )
        if how == "size":
            controller.start(undealt_record(setup))
        elif how == "daily":
            controller.start_daily()
        elif how == "resume":
            controller.resume()
        self.plain = None
        if controller.has_game and random.random() < 0.4:
            self.plain = PlainGame(Dialogue(controller, Signals(), spoken=False))
            with redirect_stdout(io.StringIO()) as out, patch("builtins.input", lambda _: "q"):
                self.plain.run()
            self.shown = out.getvalue()
        else:
            if controller.has_game:
                player.app.go(Go(Place.BOARD))
            self.shown = player.look().text

    def act(self, random):
        """Return the input, and all that was shown before it took effect."""
        if self.plain is None:
            before, key = self.shown, random.choice(KEYS)
            key = self.last if random.random() < 0.4 and "again to" in before else key
            self.shown, self.last = self.player.press(key).text, key
            return key, before
        asked, line = [], random.choice(LINES)
        answer = random.choice("yn")
        with (
            redirect_stdout(io.StringIO()) as out,
            patch("builtins.input", lambda prompt: asked.append(prompt) or answer),
        ):
            self.plain.enter(line)
        self.player.controller.tick()  # as its next prompt does
        # What was printed stays in sight until the next move.
        before = self.shown + ("".join(asked) if answer == "y" else "")
        moved = self.player.controller.current.moves and "Minesweeper" in out.getvalue()
        self.shown = out.getvalue() + ("" if moved else self.shown)
        return line, before


def stored(history):
    return {game.id: game for game in history._listings("1")}


@pytest.mark.parametrize("seed", range(25))
def test_no_game_is_given_up_or_made_assisted_unannounced(home, clock, seed, monkeypatch):
    random, deals = Random(seed), Random(-seed)
    monkeypatch.setattr("minesweeper.dealer.randomness.Random", lambda _: deals)
    copies = [Copy(home, clock, random) for _ in range(2)]
    for _ in range(150):
        place, history = random.randrange(2), copies[0].player.history
        before, firsts = stored(history), first_tries(history)
        controller = copies[place].player.controller
        # Before its first move a game is not stored, so an earlier assist shows only then.
        was_assisted = controller.has_game and bool(controller.current.assists)
        if random.random() < 0.1:
            copies[place].player.close()
            clock.now += DAY * (random.random() < 0.3)
            copies[place] = Copy(home, clock, random)
            # The odds were asked for at the launch, but never for a first try.
            key, shown = "launch", "Odds on" if copies[place].player.controller.odds_on else ""
        else:
            key, shown = copies[place].act(random)
        history = copies[0].player.history
        after, tries = stored(history), first_tries(history)
        assert {day: tries[day].id for day in firsts} == {day: g.id for day, g in firsts.items()}
        for number, old in before.items():
            assert number in after or old.outcome is Outcome.READY or key == "u"
        for number, game in after.items():
            old = before.get(number)
            is_try = game == tries.get(game.day) and game.played_day == game.day
            if game.result == "abandoned" and not (old and old.result == "abandoned"):
                assert ("ends your try" if is_try else "gives up your") in shown, (key, shown)
            if game.assisted and not (old and old.assisted):
                if is_try:
                    assert "will not count" in shown or "Odds on" in shown, (key, shown)
                    assert key != "launch"
                else:
                    told = "Odds on" in shown or was_assisted
                    assert key in ASSISTS or told, (key, shown)
    for each in copies:
        each.player.close()
