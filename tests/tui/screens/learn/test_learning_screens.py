from random import Random

import pytest

from minesweeper.solver.counting.solution import solve
from minesweeper.solver.proving.patterns import PATTERNS
from support.tmux import until

NEEDLESS = ["11--x", "x----"]


@pytest.fixture(autouse=True)
def seeded_puzzles(monkeypatch):
    monkeypatch.setattr("minesweeper.play.learn.course.stream", lambda _: Random(1))


def shown(player):
    return player.app.screen.lesson.view()


def read_on(player):
    while "next" in shown(player).actions:
        player.press("Space")
    return player


def click(player, square, button="left"):
    return player.click_cell(*player.cell_of(*shown(player).game.grid.square(square)), button)


def test_an_empty_history_points_to_first_steps_and_a_played_one_does_not(launch, play):
    player = launch()
    assert "new here?" in player.screen
    assert player.press("e").with_role("focus").strip() == "First steps"
    assert all(pattern in player.screen for pattern in PATTERNS)
    play(["--x"]).reveal((0, 0)).close()
    assert "new here?" not in launch().screen


def test_first_steps_can_be_finished_by_doing_what_the_board_shows(launch):
    player = launch(tiles=None).press("e", "Enter")
    lesson = player.app.screen.lesson
    for _ in range(80):
        if lesson.finished:
            break
        view = shown(player)
        if "next" in view.actions:
            player.press("Space")
            continue
        pointers = (shown(player.press("t")) if "hint" in view.actions else view).page.pointers
        lettered = [square for square, pointer in pointers.items() if pointer.label == "A"]
        square = (lettered or [s for s in pointers if view.marks[s].isdigit()])[0]
        click(player, square, "right" if pointers[square].role == "mine" else "left")
    assert "two minutes done" in player.text
    assert player.with_role("focus").strip() == "one-clue"
    assert "new here?" not in player.press("Esc").screen
    assert player.history.ended() == []


@pytest.mark.parametrize(("safe", "said", "progress"), [(1, "Right", 1), (0, "Not quite", 0)])
def test_a_puzzle_is_judged_and_counted(launch, safe, said, progress):
    player = read_on(launch().press("e").click(" 1-2-1 "))
    solution = solve(shown(player).game.as_position())
    click(
        player,
        min(solution.safe if safe else solution.odds.keys() - solution.safe - solution.mines),
    )
    assert said in player.screen
    assert f"{progress} of 1 solved" in player.press("Esc").screen


def test_a_loss_by_a_mistake_offers_its_puzzle_at_once(play):
    game = play(NEEDLESS).reveal((0, 4))
    assert "E practise it" in game.screen
    read_on(game.press("e"))
    click(game, min(solve(shown(game).game.as_position()).safe))
    assert "Right" in game.screen
    assert "You lose" in game.press("Esc").screen
    assert "to practise" not in game.press("Esc").screen, "a solved one waits a day"
    assert "practise it" not in play(["x--", "---", "--x"]).reveal((0, 0)).screen


def waited_for(player, text):
    until(lambda: text in player.wait(1).text, lambda: player.screen)
    return player


def test_the_start_screen_finds_the_mistakes_that_are_due(play, launch):
    play(NEEDLESS).reveal((0, 4)).close()
    player = waited_for(launch(), "1 mistake to practise")
    assert player.press("e").with_role("focus").strip() == "Your mistakes"


def test_the_statistics_fill_in_and_lead_to_the_costliest_pattern(play, launch):
    for _ in range(10):
        play(NEEDLESS).reveal((0, 4)).close()
    player = waited_for(launch().press("t").resize(60, 80), "The 1-1 pattern costs you most")
    assert "needless guess 10 100%" in player.text
    assert "E practise 1-1" in player.screen
    assert shown(player.press("e")).title == "1-1"


def test_the_fatal_mistake_can_be_practised_when_nothing_can_be_saved(play, home):
    home.write_text("a file is in the way")
    player = play(["--x-x--x"]).reveal((0, 0), (0, 2)).press("e")
    assert "This lost you the game: you made a blunder here." in player.text
