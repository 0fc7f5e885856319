from random import Random

import pytest

from minesweeper.course.first_steps import small_game
from minesweeper.course.guessing import GUESSING_LESSONS
from minesweeper.course.judge import hint_pages, is_beside_the_point, judge
from minesweeper.course.lesson import KeyNames
from minesweeper.course.patterns import Disguise, pattern_puzzle
from minesweeper.rules.record import record_of
from minesweeper.solver.proving.patterns import PATTERNS
from minesweeper.solver.proving.proofs import find_proof
from support.boards import game_on, layout_of
from support.puzzles import hidden_of, true_odds, truly_safe
from support.studying import DAY, blunder, game, store, wall_clock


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
    assert learner.course.overview().suggested == "first steps"
    while not learner.lesson.finished:
        assert do_as_told(learner).view.result != "wrong"
        steps += 1
    assert 12 <= steps <= 20
    assert learner.view.game.state == "won"
    assert learn().entry("first steps").status == "learned"
    assert learner.lesson.leads_to == "one-clue"
    assert learner.course.overview().suggested == "one-clue"
    assert learner.controller.history.ended() == []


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


@pytest.mark.parametrize("name", [*PATTERNS, *GUESSING_LESSONS])
def test_a_lesson_is_an_example_and_then_puzzles(learn, name):
    learner = learn().open(name)
    assert learner.view.page.title == "the rule"
    assert learner.next().view.pager.number == 2, "a new example is not skipped by habit"
    assert "five of its last six" in learner.view.note
    first = learner.read_on().view.marks
    assert not learner.view.game.targets("reveal", learner.cursor)
    learner.clock.now += 7
    assert learner.answer(right=True).view.result == "right"
    assert learner.next().view.marks != first
    assert learner.view.result is None
    assert learner.answer(right=False).view.result == "wrong"
    assert learner.view.score == "1 of 5 to learn it"
    assert learn().progress.by_lesson()[name] == (2, 1, 7, (False, True), False)
    assert learn().entry(name).way == 1
    assert "reveal" in learn().open(name).next().view.actions


@pytest.mark.parametrize("right", [True, False])
def test_a_hint_says_its_cost_first_and_counts_as_neither(learn, right):
    learner = learn().open("1-2").read_on()
    assert "neither solved nor missed" in learner.view.note
    assert "does not count" in learner.hint().answer(right).view.page.text
    assert learner.progress.by_lesson() == {}


def test_a_guess_is_one_of_the_three_that_are_offered(learn):
    learner = learn().open("leads-on").read_on()
    other = min(hidden_of(learner.view.game.as_position()) - learner.view.page.pointers.keys())
    assert learner.reveal(other).reply.text == "Choose a square with a letter."
    assert (learner.view.result, learner.progress.by_lesson()) == (None, {})


def test_the_reasons_for_a_right_answer_are_shown_on_the_board_before_it(learn):
    learner = learn().open("1-1").read_on()
    before = learner.view.marks
    assert learner.answer(right=True).view.marks != before
    assert learner.view.actions["hint"] == "why"
    assert (learner.hint().view.marks, learner.view.score) == (before, "1 of 5 to learn it")


def test_a_flag_is_no_answer_and_an_answer_is_final(learn):
    learner = learn().open("1-1").read_on()
    square, left = learner.view.marks.index("-"), learner.view.game.mines_left
    assert learner.flag(square).view.game.mines_left == left - 1
    assert "Take the flag off" in learner.reveal(square).reply.text
    assert "reveal" in learner.next().view.actions
    learner.flag(square).answer(right=False).answer(right=True)
    assert (learner.view.result, learner.progress.by_lesson()["1-1"].tried) == ("wrong", 1)


def test_later_puzzles_hide_the_pattern_behind_known_mines_after_an_example(learn):
    learner, pages = learn().open("1-1").read_on(), []
    while len(pages) < 6:
        pages += [learner.view.page.text] if learner.view.pager.number == 1 else []
        if "reveal" in learner.view.actions:
            learner.answer(right=True)
        learner.next()
    expected = ["lucky", "lucky", "hide behind flags", "still needs", "still needs", "Not every"]
    assert all(words in page for words, page in zip(expected, pages, strict=True))


def test_slow_work_holds_up_no_command(learn, monkeypatch):
    learner = learn().open("1-1").read_on().answer(right=True)
    with monkeypatch.context() as patch:
        patch.setattr(learner.controller.jobs, "_finished", lambda *_: None)
        learner.lesson.next()
        assert learner.lesson.working
        assert not learner.lesson.move("reveal", 0).changed
        assert not learner.lesson.hint(0).changed
        assert learner.lesson.update() is None
    assert "reveal" in learner.next().view.actions


def test_mistakes_come_from_stored_games_and_come_back(learn):
    learner = learn(wall_clock=(clock := wall_clock()))
    assert "No mistake is due" in learner.open("mistakes").view.page.text
    store(learner.controller.history, blunder(6), blunder(7))
    assert "you made a blunder" in learner.open("mistakes").view.page.text
    assert learner.course.overview().suggested == "mistakes"
    assert learner.answer(right=True).view.page.text.endswith("It comes back in 1 day.")
    assert (
        learner.next().answer(right=False).view.page.text.endswith("You will get this one again.")
    )
    assert learner.read_on().lesson.finished
    assert learner.entry("mistakes").status == "1 due"
    clock.now += DAY
    assert learner.entry("mistakes").status == "2 due"
    assert (
        learner.open("mistakes")
        .answer(right=True)
        .view.page.text.endswith("It comes back in 3 days.")
    )


@pytest.mark.parametrize(
    ("rows", "fatal", "says"),
    [(["--x--x"], 2, "here lost you the game"), (["--", "--", "--", "x-"], 6, "No mistake lost")],
)
def test_the_mistake_that_lost_the_game_is_offered_alone(learn, rows, fatal, says):
    learner = learn()
    store(learner.controller.history, blunder(9))
    controller = learner.controller
    controller.start(record_of(layout_of(rows)))
    controller.move("reveal", 0)
    controller.move("reveal", fatal)
    assert says in learner.take(learner.course.open_fatal_mistake()).view.page.text
    if learner.view.game:
        learner.answer(right=True)
    assert learner.view.actions["next"] == "finish"
    assert learner.next().lesson.finished


def test_a_mistakes_puzzle_asks_about_its_own_part_and_shows_what_was_played(learn):
    rows = ["x" + "-" * 15, "x-" * 8, *["-" * 16] * 3]
    learner = learn()
    store(learner.controller.history, game(rows, (4, 0), (0, 0), pace=5))
    view = learner.open("mistakes").view
    safe = truly_safe(view.game.as_position())
    assert "in the bright part" in view.page.text
    learner.reveal(min(safe - view.page.area))
    assert learner.reply.text.startswith("That is safe, but look here")
    assert (learner.view.marks, learner.view.result) == (view.marks, None)
    learner.reveal(min(safe & view.page.area))
    assert learner.view.result == "right"
    assert "In the game you revealed" in learner.view.page.text


def test_a_hint_leaves_a_mistake_as_it_was(learn):
    learner = learn(wall_clock=(clock := wall_clock()))
    store(learner.controller.history, blunder(6))
    learner.open("mistakes").answer(right=True)
    clock.now += DAY
    learner.open("mistakes").hint().answer(right=True)
    assert "stay due" in learner.next().view.page.text
    assert "in 3 days" in learner.open("mistakes").answer(right=True).view.page.text


def test_an_overlooked_mine_with_no_safe_square_near_is_to_be_flagged(learn):
    learner = learn()
    store(learner.controller.history, game(["--x-----x-"], (0, 0), (0, 2), pace=5))
    view = learner.open("mistakes").view
    assert view.page.text.startswith("Flag a square")
    [mine] = [square for square, odds in true_odds(view.game.as_position()).items() if odds == 1]
    assert "could be safe" in learner.flag(view.game.grid.centre).view.page.text
    assert learner.open("mistakes").flag(mine).view.result == "right"


def test_a_safe_square_is_no_answer_where_a_mine_is_asked_for(learn):
    learner = learn()
    store(learner.controller.history, game(["--x------"], (0, 0), (0, 2), pace=5))
    puzzle = learner.open("mistakes").lesson._puzzle
    mine = puzzle._replace(proof=find_proof(puzzle.position, puzzle.solution.mines, True, 0, set()))
    assert is_beside_the_point(mine, [puzzle.answer])
    assert not is_beside_the_point(puzzle, [puzzle.answer])


def test_no_guessing_lesson_is_learned_on_one_endgame_over_and_over(learn):
    learner = learn().open("leads-on")
    puzzles = [learner.lesson._puzzle]
    for _ in range(5):
        puzzles.append(learner.read_on().lesson._puzzle)
        learner.answer(right=True)
    figures = {
        (*sorted(p.solution.odds[s] for s in p.solution.odds.keys() - p.flags),) for p in puzzles
    }
    assert len(figures) == 6


def test_a_mine_that_the_reasons_lean_on_is_accounted_for_first():
    puzzle = pattern_puzzle("1-2", Disguise.UNFLAGGED, Random(1))
    for pages in (judge(puzzle, [puzzle.answer]).pages, hint_pages(puzzle, puzzle.flags)):
        assert "no square to spare" in pages[1].text
        assert pages[1].pointers.keys() <= puzzle.solution.mines - puzzle.flags
