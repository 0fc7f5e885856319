import pytest

from minesweeper.rules.setup import Setup
from minesweeper.tui.screens.routes import Go, Place


def test_it_opens_with_9x9_and_10_and_s_starts(launch):
    player = launch()
    assert "Size < 9x9 >" in player.text
    assert "Mines < 10 >" in player.text
    assert "9x9 Mines 10 Time 0:00" in player.press("S").text


def test_typing_replaces_and_the_mines_follow_until_edited(launch):
    player = launch().type("16x30")
    assert "Mines < 99 >" in player.text
    assert "[Expert]" in player.text
    player.press("Enter").type("25").press("Backspace", "Up").type("12")
    assert "12x12 Mines 2 " in player.press("Enter", "Enter").text


def test_the_arrows_step_every_line(launch):
    player = launch().press("Right", "Down", "Left")
    assert "10x10 > like 12, or 16x30 > Mines < 15 >" in player.text
    player.press("Down", "Right", "Right", "Down", "Space", "Down", "Right", "s")
    assert player.keeper.play.setup == Setup(16, 16, 40, bonus=False, no_guess=True)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (["0"], "must be 1 to 255"),
        ([*"256"], "must be 1 to 255"),
        ([*"9x"], "must be 1 to 255"),
        (["Enter", *"81"], "must be 0 to 80 on 9x9"),
        (["Enter", *"-1"], "must be 0 to 80"),
        (["2", "Up", "Space"], "too many for no-guess"),
    ],
)
def test_a_bad_value_names_its_range_and_nothing_starts(launch, keys, message):
    player = launch().press(*keys, "s")
    assert message in player.screen
    assert player.keeper.play is None
    assert message in player.resize(24, 40).text


def test_it_is_clickable(launch):
    player = launch().click("Expert").click("[x] on").click("S start")
    assert player.keeper.play.setup == Setup(16, 30, 99, bonus=False)


def test_it_remembers_choices_but_not_command_line_options(launch):
    first = launch()
    first.app.context.setup = Setup(bonus=False, seed=1)
    first.app.go(Go(Place.START))
    first.type("12").press("s", "q")
    assert not first.app.running
    assert launch().app.context.setup == Setup(12, 12, 22)
