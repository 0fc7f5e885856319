import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.question import Go, Place
from minesweeper.tui.terminal.events import Paste


def test_it_opens_with_9x9_and_10_and_s_starts(launch):
    player = launch()
    assert "> Level Beginner Intermediate Expert Size 9x9" in player.text
    assert "Mines 10" in player.text
    assert player.text.index("Beginner") < player.text.index("Size")
    assert "Mines 10 Beginner Time 0:00" in player.press("S").text


def test_typing_replaces_and_the_mines_follow_until_edited(launch):
    player = launch().type("16x30")
    assert "Mines 99" in player.text
    assert player.with_role("chosen") == " Expert "
    player.press("Enter").type("25").press("Backspace", "Up").type("12")
    assert "Mines 2 12x12" in player.press("Enter", "Enter").text


def test_the_arrows_step_every_line(launch):
    player = launch().press("Down", "Right", "Down", "Left")
    assert "10x10 like 12, or 16x30 > Mines < 15 >" in player.text
    player.press("Up", "Up", "Right", "Right", *["Down"] * 3, "Space", "Down", "Left", "s")
    hard = Setup(16, 16, 40, bonus=False, no_guess=True, difficulty="hard")
    assert player.controller.current.setup == hard


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["0"], "must be 1 to 255"),
        ([*"256"], "must be 1 to 255"),
        ([*"9x"], "must be 1 to 255"),
        (["Down", "Down", *"81"], "must be 0 to 80 on 9x9"),
        (["Down", "Down", *"-1"], "must be 0 to 80"),
        (["2", *["Down"] * 3, "Space"], "too many for no-guess"),
    ],
)
def test_a_bad_value_names_its_range_and_nothing_starts(launch, keys, message):
    player = launch().press(*keys, "s")
    assert message in player.screen
    assert player.controller.has_game is False
    assert message in player.resize(24, 40).text


def test_it_is_clickable(launch):
    player = launch().click("Expert").click(" on ").click("Start")
    assert player.controller.current.setup == Setup(16, 30, 99, bonus=False)


def test_it_remembers_choices_but_not_command_line_options(launch):
    first = launch()
    first.app.context.setup = Setup(bonus=False, seed=1)
    first.app.go(Go(Place.START))
    first.type("12").press("s", "q")
    assert not first.app.running
    assert launch().app.context.setup == Setup(12, 12, 22)


def test_a_paste_is_a_value_or_a_board_or_is_refused(launch):
    player = launch().press(Paste(" 16x30\n"))
    assert player.with_role("chosen") == " Expert "
    assert "Cannot read the paste" in player.press(Paste("class")).screen
    assert player.controller.has_game is False


@pytest.mark.parametrize("window", [(10, 30), (14, 40), (18, 60), (24, 80), (46, 170)])
def test_the_line_in_focus_shows_in_any_window(launch, window):
    player = launch().resize(*window)
    places = "S Start", "E Learn", "D Daily", "R Past", "T Progress", "Y Analyse", "V Settings"
    for name in ("Size", "Mines", "Bonus", "No-guess", *places, "Level"):
        assert f"> {name}" in player.press("Down").text


def test_right_gives_intermediate_and_enter_starts_it_or_opens_a_line(launch):
    assert launch().press("Right", "Enter").controller.current.setup.size == (16, 16, 40)
    assert "saved as you go" in launch().press("Up", "Enter").text
    assert "> Size < 7 >" in launch().press("Up", "7").text
