from random import Random

import pytest

from minesweeper.play.commands import Commands
from minesweeper.play.learn.course import LESSONS, lesson_named
from minesweeper.play.learn.lesson import KeyNames
from minesweeper.rules.record import record_of
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.training.first_steps import small_game
from support.boards import game_on, layout_of
from support.puzzles import Learner, hidden_of, truly_safe
from support.studying import DAY, blunder, store, wall_clock


@pytest.fixture
def learn(home):
    learners = []

    def start(**options):
        learners.append(Learner(home, **options))
        return learners[-1]

    yield start
    for learner in learners:
        learner.close()


def do_as_told(learner):
    """Follow a page of first steps as a newcomer would: by its letter and the key it names."""
    view = learner.view
    if "next" in view.actions:
        return learner.next()
    if "hint" in view.actions:
        view = learner.hint().view
    pointers = view.page.pointers
    lettered = [square for square, pointer in pointers.items() if pointer.label == "A"]
    [square] = lettered or [s for s, pointer in pointers.items() if pointer.role == "first clue"]
    return learner.flag(square) if "press F" in view.page.text else learner.reveal(square)


def to_the_small_game(learner):
    learner.open("first steps")
    while "hint" not in learner.view.actions:
        do_as_told(learner)
    return learner


def test_first_steps_is_won_by_doing_as_it_says(learn):
    learner, steps = learn().open("first steps"), 0
    assert learner.course.suggested() == "first steps"
    while not learner.lesson.finished:
        assert do_as_told(learner).view.result != "wrong"
        steps += 1
    assert 12 <= steps <= 20
    assert learner.view.game.state == "won"
    assert learn().entry("first steps").progress == "done"
    assert learner.course.suggested() == "one-clue"
    assert learner.keeper.history.ended() == []


def test_no_wrong_move_spoils_the_guided_board(learn):
    learner = learn().open("first steps")
    while "hint" not in learner.view.actions:
        marks, score, page = learner.view.marks, learner.view.score, learner.view.page
        if "reveal" in learner.view.actions:
            for move, square in ((learner.reveal, 0), (learner.flag, 0), (learner.reveal, 24)):
                view = move(square).view
                assert (view.marks, view.score, view.result) == (marks, score, "wrong")
                assert view.page.pointers == page.pointers
        do_as_told(learner)


def test_revealing_the_mine_that_was_to_be_flagged_is_explained(learn):
    learner = learn().open("first steps").reveal(16).next()
    assert "loses a real game" in learner.reveal(13).view.page.text
    assert learner.flag(13).view.marks[13] == "F"


def test_the_keys_are_named_as_the_front_end_has_them(learn):
    remapped = learn(keys=KeyNames(reveal="@", move="W/S/A/D")).open("first steps")
    assert "with W/S/A/D and press @." in remapped.view.page.text
    typed = learn(keys=KeyNames(typed=True)).open("first steps")
    assert typed.view.page.text.endswith("type 3 1.")


def test_the_small_game_forgives_a_mine_and_a_wrong_flag(learn):
    learner = to_the_small_game(learn())
    game, marks = learner.view.game, learner.view.marks
    assert "is a mine!" in learner.reveal(min(game.layout.mines)).view.page.text
    assert (learner.view.marks, learner.view.result) == (marks, "wrong")
    safe = min(hidden_of(game.as_position()) - game.layout.mines)
    assert "is wrong. Take it off" in learner.flag(safe).hint().view.page.text
    while not learner.lesson.finished:
        do_as_told(learner)
    assert game.state == "won"


@pytest.mark.parametrize("seed", range(10))
def test_the_small_game_needs_no_guess(seed):
    layout = small_game(Random(seed))
    game = game_on(layout.rows(layout.revealed))
    assert not game.over
    while not game.over:
        game.apply("reveal", min(truly_safe(game.as_position())))
    assert game.state == "won"


@pytest.mark.parametrize("name", [*PATTERNS, "guessing"])
def test_a_lesson_is_an_example_and_then_puzzles(learn, name):
    learner = learn().open(name)
    assert learner.view.page.title == "the rule"
    assert learner.view.actions == {"hint": "more", "next": "try a puzzle"}
    first = learner.read_on().view.marks
    assert not learner.view.game.targets("reveal", learner.cursor)
    learner.clock.now += 7
    assert learner.answer(right=True).view.result == "right"
    assert learner.next().view.marks != first
    assert learner.view.result is None
    assert learner.answer(right=False).view.result == "wrong"
    assert learner.read_on().view.score == "1 solved, 1 missed"
    assert learn().keeper.study.progress()[name] == (2, 1, 7)
    assert learn().entry(name).progress == "1 of 2 solved"


def test_a_hint_forfeits_the_point_at_once_and_only_once(learn):
    learner = learn().open("1-2").read_on().hint()
    assert learn().keeper.study.progress()["1-2"] == (1, 0, None)
    while "hint" in learner.view.actions and learner.view.pager.has_more:
        learner.hint()
    assert learner.reveal(learner.cursor).view.result == "right"
    assert "does not count" in learner.view.page.text
    assert learner.keeper.study.progress()["1-2"] == (1, 0, None)


def test_the_reasons_for_a_right_answer_are_shown_on_the_board_before_it(learn):
    learner = learn().open("1-1").read_on()
    before = learner.view.marks
    assert learner.answer(right=True).view.marks != before
    assert learner.view.actions["hint"] == "why"
    assert (learner.hint().view.marks, learner.view.score) == (before, "1 solved, 0 missed")


def test_a_flag_is_no_answer_and_an_answer_is_final(learn):
    learner = learn().open("1-1").read_on()
    square, left = learner.view.marks.index("-"), learner.view.game.mines_left
    assert learner.flag(square).view.game.mines_left == left - 1
    assert "Take the flag off" in learner.reveal(square).reply.text
    assert "reveal" in learner.next().view.actions
    learner.flag(square).answer(right=False).answer(right=True)
    assert (learner.view.result, learner.view.score) == ("wrong", "0 solved, 1 missed")


def test_later_puzzles_hide_the_pattern_behind_known_mines(learn):
    learner, questions = learn().open("1-1"), []
    for _ in range(7):
        questions.append(learner.read_on().view.page.text)
        learner.answer(right=True)
    assert ["flagged mines" in text for text in questions] == [False] * 3 + [True] * 3 + [False]
    assert "Not every known mine" in learn().open("1-1").read_on().view.page.text
    assert learner.course.suggested() == "1-2"


def test_slow_work_holds_up_no_command(learn, monkeypatch):
    learner = learn().open("1-1").read_on().answer(right=True)
    with monkeypatch.context() as patch:
        patch.setattr(learner.keeper.worker, "finish", lambda *_: None)
        learner.lesson.next()
        assert learner.lesson.working
        assert not learner.lesson.move("reveal", 0).changed
        assert not learner.lesson.hint(0).changed
        assert learner.lesson.update() is None
    assert "reveal" in learner.next().view.actions


def test_mistakes_come_from_stored_games_and_come_back(learn):
    learner = learn(wall_clock=(clock := wall_clock()))
    assert "No mistake is due" in learner.open("mistakes").view.page.text
    store(learner.keeper.history, blunder(6), blunder(7))
    assert "you made a blunder" in learner.open("mistakes").view.page.text
    assert learner.view.in_view
    assert learner.course.suggested() == "mistakes"
    assert learner.answer(right=True).view.page.text.endswith("It comes back in 1 day.")
    assert learner.next().answer(right=False).view.page.text.endswith("This one stays due.")
    assert learner.read_on().lesson.finished
    assert learner.entry("mistakes").progress == "1 due"
    clock.now += DAY
    assert learner.entry("mistakes").progress == "2 due"
    assert (
        learner.open("mistakes")
        .answer(right=True)
        .view.page.text.endswith("It comes back in 3 days.")
    )


@pytest.mark.parametrize(
    ("rows", "fatal", "says"),
    [(["--x--x"], 2, "This lost you the game"), (["--", "--", "--", "x-"], 6, "No mistake lost")],
)
def test_the_mistake_that_lost_the_game_is_offered_alone(learn, rows, fatal, says):
    learner = learn()
    store(learner.keeper.history, blunder(9))
    commands = Commands(learner.keeper)
    commands.start(record_of(layout_of(rows)))
    commands.move("reveal", 0)
    commands.move("reveal", fatal)
    assert says in learner.take(learner.course.open_fatal_mistake()).view.page.text
    if learner.view.game:
        learner.answer(right=True)
    assert learner.view.actions["next"] == "back"
    assert learner.next().lesson.finished


def test_a_lesson_goes_by_its_name_title_or_number(learn):
    for number, entry in enumerate(learn().course.entries(), 1):
        for text in (entry.name.replace(" ", "-"), entry.title.upper(), str(number)):
            assert lesson_named(text) == LESSONS[number - 1]
    with pytest.raises(ValueError, match="'0' is not a lesson: choose from first-steps, one-clue"):
        lesson_named("0")
