from random import Random

import pytest

from minesweeper.course.course import TOPICS
from minesweeper.solver.counting.solution import solve
from minesweeper.tui.drawing.frame import BAR_BLOCK
from minesweeper.tui.terminal.events import SUSPEND
from support.tmux import until

NEEDLESS = ["11--x", "x----"]


@pytest.fixture(autouse=True)
def seeded_puzzles(monkeypatch):
    monkeypatch.setattr("minesweeper.course.course.stream", lambda _: Random(1))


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
    assert all(topic.title in player.screen for topic in TOPICS.values())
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
    assert shown(player).title == "One clue"
    assert f"two minutes {BAR_BLOCK * 5} learned" in player.press("Esc").text
    assert player.with_role("focus").strip() == "One clue"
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
    assert f"the 1s {(BAR_BLOCK * progress).ljust(5, '.')}" in player.press("Esc").text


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


def test_the_progress_fills_in_and_leads_to_the_costliest_pattern(play, launch):
    for _ in range(10):
        play(NEEDLESS).reveal((0, 4)).close()
    player = waited_for(
        launch().press("t"), "E Work on the 1-1 pattern: needless guesses lost 10 of"
    )
    assert "needless guess 10" in player.text
    assert shown(player.press("e")).title == "1-1"


def test_the_fatal_mistake_can_be_practised_when_nothing_can_be_saved(play, home):
    home.write_text("a file is in the way")
    player = play(["--x-x--x"]).reveal((0, 0), (0, 2)).press("e")
    assert "A blunder here lost you the game." in player.text


def test_a_stage_ends_in_a_real_game_and_its_win_leads_back_to_the_course(launch):
    player = read_on(launch().press("e").click(" One clue "))
    for _ in range(5):
        click(read_on(player), min(solve(shown(player).game.as_position()).safe))
    assert "Space next: An easy game" in player.text
    assert "For the course, win" in player.press("Space").text
    player.reveal((4, 4)).clear_board()
    assert "That wins this stage" in player.text
    assert "E go on" in player.text
    assert "wins it won" in player.press("e").text
    assert player.with_role("focus").strip() == "1-1"


def test_a_game_of_the_course_asks_before_it_gives_up_a_running_one(play):
    player = play(["--x--", "--x--"]).reveal((0, 0)).press("e")
    game = player.game
    assert "gives up your running game" in player.click(" An easy game ").text
    player.wait(1).click(" A normal game ")
    assert player.game is game, "the question was about another game"
    assert player.press("Space").game.grid.rows == 16


@pytest.mark.parametrize("away", ["p", "?", SUSPEND, "small"])
def test_a_sprints_clock_runs_only_while_its_board_can_be_seen(launch, away):
    player = launch().press("e", "End", "Space", "Space").wait(20)
    assert "Time 2:40" in player.screen
    (player.resize(5, 20) if away == "small" else player.press(away)).wait(60).resize(24, 80)
    if away == "?":
        player.press("Esc")
    else:
        assert "The clock is stopped" in player.screen
        player.press("Space")
    assert "Time 2:40" in player.screen
    assert "Time is up" in player.wait(160).screen


def test_esc_ends_a_sprint_at_its_score(launch):
    player = launch().press("e", "End", "Space", "Space")
    click(player, min(solve(shown(player).game.as_position()).safe))
    assert "You solved 1 puzzle" in player.press("Esc").text
    assert "three lives best 1" in player.press("Esc").text
