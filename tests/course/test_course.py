import sqlite3
from contextlib import closing

import pytest

from minesweeper.course.course import PATH, TOPICS, topic_named
from minesweeper.rules.record import undealt_record
from minesweeper.rules.setup import Setup


def answer(learner, results):
    for result in results:
        learner.read_on().answer(right=result == "+")
    return learner


def make_learned(learner, *names):
    for name in names:
        for _ in range(5):
            learner.progress.record_attempt(name, True, 1)


def reveal(controller, square):
    controller.move("reveal", square)
    while controller.dealing:
        controller.jobs.wait(1)
        controller.update()


def win(controller):
    game = controller.current.game
    reveal(controller, game.grid.centre)
    for square in set(range(game.grid.size)) - game.layout.mines:
        if not game.is_revealed(square):
            reveal(controller, square)


def test_five_of_six_learn_a_lesson_which_says_so_and_offers_the_next(learn):
    learner = answer(learn().open("1-1"), "++-++")
    assert (learner.entry("1-1").way, learner.entry("1-1").done) == (4, False)
    assert "You have learned this lesson" in answer(learner, "+").view.page.text
    assert learner.view.actions["next"] == "next: 1-2"
    assert learner.next().lesson.leads_to == "1-2"
    assert [learn().entry(name).status for name in ("1-1", "1-2")] == ["learned", "next"]
    assert learn().course.overview().headline == "1 of 15 learned"


def test_a_second_miss_sets_the_way_back_and_says_so(learn):
    learner = answer(learn().open("one-clue"), "++-+-")
    assert "put you back to 1 of 5" in learner.view.page.text
    assert learn().entry("one-clue").way == 1


def test_more_puzzles_cannot_unlearn_a_lesson(learn):
    learner = answer(answer(learn().open("one-clue"), "+++++").again(), "---")
    assert learner.view.score == "Learned, 5 solved, 3 missed"
    assert learner.view.actions["next"] == "next puzzle"
    assert learn().entry("one-clue").status == "learned"


def test_a_lesson_can_be_learned_while_nothing_can_be_saved(learn, home):
    home.write_text("a file is in the way")
    assert "You have learned" in answer(learn().open("one-clue"), "+++++").view.page.text


def test_the_path_leads_through_every_topic_to_its_end(learn):
    learner = learn()
    for topic in PATH:
        assert learner.course.overview().suggested == topic.name
        if topic.game:
            learner.course.play(topic.name)
            assert "For the course" in learner.controller.course_note
            win(learner.controller)
            assert learner.controller.course_note == "That wins this stage of the course."
        else:
            make_learned(learner, topic.name)
    learner.close()
    overview = learn().course.overview()
    assert (overview.headline, overview.suggested) == ("You have finished the course", "sprint")
    games = [topic.game for topic in PATH if topic.game]
    assert [game.difficulty for game in games if game.no_guess] == ["easy", "normal", "hard"]
    assert (PATH[-1].game.size, PATH[-1].game.no_guess) == ((16, 30, 99), False)


def test_what_was_skipped_comes_next_once_the_end_is_reached(learn):
    learner = learn()
    make_learned(learner, "first steps", "count-layouts")
    learner.course.play("expert-game")
    win(learner.controller)
    assert learner.course.overview().next == "one-clue"


def test_an_assisted_win_does_not_count_and_odds_left_on_are_turned_off(learn):
    learner = learn()
    controller = learner.controller
    controller.odds_on = True
    learner.course.play("easy-game")
    assert not controller.odds_on
    reveal(controller, 40)
    controller.switch_mines(0)
    win(controller)
    assert "does not count" in controller.course_note
    assert not learner.entry("easy-game").done


def test_a_game_of_the_course_asks_before_it_ends_another_and_goes_on_itself(learn):
    learner = learn()
    controller = learner.controller
    controller.start(undealt_record(Setup(16, 30, 99, bonus=False, seed=1)))
    reveal(controller, 0)
    question = learner.course.play("expert-game").question
    assert (question.warning, controller.course_note) == ("That gives up your running game.", "")
    question.go_ahead()
    reveal(controller, 0)
    in_hand = controller.current
    assert learner.course.play("expert-game").question is None
    assert controller.current is in_hand


def test_progress_from_before_lessons_could_be_learned_carries_over(learn, home):
    first = learn()
    make_learned(first, "chain")
    first.close()
    results = {"first steps": "+", "1-1": "+-+-+-+-+-+--", "1-2": "+++", "guessing": "++-+++"}
    rows = [(name, result == "+") for name, each in results.items() for result in each]
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript("DROP TABLE achievements; DELETE FROM attempts; PRAGMA user_version = 5")
        with db:
            db.executemany("INSERT INTO attempts VALUES (?, ?, 1)", rows)
    entries = [learn().entry(name) for name in results]
    assert [(entry.done, entry.way) for entry in entries] == [(1, 5), (1, 5), (0, 3), (1, 5)]
    learner = learn()
    for _ in range(3):
        learner.progress.record_attempt("guessing", False, 1)
    assert learner.entry("guessing").done


def test_another_history_brings_what_was_learned_and_the_best_sprint(learn, home, run, monkeypatch):
    learner = learn()
    answer(answer(learner.open("one-clue"), "+++++").again(), "--")
    learner.progress.record_sprint(7, timed=True)
    learner.close()
    other = home.rename(home.with_name("other"))
    assert run("import", other / "history.sqlite3").code == 0
    assert [learn().entry(name).status for name in ("one-clue", "sprint")] == ["learned", "best 7"]


def test_a_topic_goes_by_its_name_title_or_place_in_the_list():
    for number, topic in enumerate(TOPICS.values(), 1):
        for text in (topic.name.replace(" ", "-"), topic.title.upper(), str(number)):
            assert topic_named(text) == topic.name
    with pytest.raises(ValueError, match="'0' is not a lesson: choose from first-steps, one-clue"):
        topic_named("0")
