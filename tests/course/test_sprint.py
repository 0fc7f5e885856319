from minesweeper.console.course import TYPED_KEYS
from minesweeper.course.patterns import Disguise
from minesweeper.solver.proving.patterns import PATTERNS


def sprint(learner, results):
    learner.open("sprint").next()
    for result in results:
        assert not any(name in learner.view.page.text + learner.view.title for name in PATTERNS)
        learner.answer(right=result == "+")
    return learner


def test_three_misses_end_it_and_each_can_be_gone_through(learn):
    learner, missed = sprint(learn(), "+"), []
    for _ in range(3):
        missed.append(learner.view.marks)
        learner.answer(right=False)
    summary = "No life is left. You solved 1 puzzle, and missed 3. Your best so far!"
    assert learner.view.page.text == summary
    for number, marks in enumerate(missed, 1):
        view = learner.next().view
        assert (view.marks, view.result, view.score) == (marks, "wrong", f"Miss {number} of 3")
    assert learner.next().view.page.text == summary
    assert learner.next().lesson.finished
    assert learner.progress.by_lesson() == {}


def test_an_answer_brings_the_next_puzzle_with_no_key_between(learn):
    learner = sprint(learn(), "+-")
    assert learner.view.actions == {"reveal": "reveal", "flag": "flag", "none": "none is safe"}
    assert learner.view.score == "1 solved, 2 lives left"
    assert learner.reply.text == "Wrong: that cost a life."


def test_an_answer_after_three_minutes_does_not_count_nor_skip_the_score(learn):
    learner = sprint(learn(), "+")
    learner.clock.now += 179
    assert learner.answer(right=True).view.seconds_left == 1
    learner.clock.now += 1
    assert "Time is up. You solved 2 puzzles" in learner.answer(right=True).view.page.text
    assert not learner.next().lesson.finished
    learner.clock.now += 2
    assert learner.next().lesson.finished


def test_the_best_is_kept_as_it_is_reached_and_a_worse_one_leaves_it(learn):
    sprint(learn(), "++")
    learner = sprint(learn(), "+---")
    assert learner.view.page.text.endswith("Your best is 2.")
    for right in (True, True, True, False, False, False):
        (learner.again() if "again" in learner.view.actions else learner).answer(right)
    assert learner.view.page.text.endswith("Your best so far, up from 2!")
    assert learn().entry("sprint").status == "best 3"


def test_a_pause_covers_the_board_and_stops_the_clock(learn):
    learner = sprint(learn(), "")
    marks = learner.view.marks
    learner.lesson.pause()
    learner.clock.now += 500
    assert learner.update().view.game is None
    assert learner.reveal(marks.index("-")).view.score == "0 solved, 3 lives left"
    assert (learner.next().view.marks, learner.view.seconds_left) == (marks, 180)


def test_the_clock_waits_for_a_puzzle_that_is_late(learn, monkeypatch):
    learner = learn().open("sprint")
    learner.next()
    with monkeypatch.context() as patch:
        patch.setattr(learner.controller.jobs, "_finished", lambda *_: None)
        learner.lesson.move("reveal", learner.view.marks.index("-"))
        assert learner.lesson.working
        learner.clock.now += 50
    assert learner.update().view.seconds_left == 180


def test_a_listener_has_no_clock_unless_they_ask_and_a_best_of_their_own(learn):
    learner = sprint(learn(keys=TYPED_KEYS, by_ear=True), "+")
    learner.clock.now += 5000
    assert learner.answer(right=True).view.seconds_left is None
    assert learner.progress.sprint_bests() == (0, 2)
    learner.open("sprint").lesson.switch_clock()
    assert learner.next().view.seconds_left == 180


def test_it_asks_for_a_harder_kind_with_each_puzzle(learn, monkeypatch):
    asked = set()

    def kind(number, _):
        asked.add(number)
        return "one-clue", Disguise.NONE

    monkeypatch.setattr("minesweeper.course.sprint.sprint_puzzle_kind", kind)
    sprint(learn(), "+-+")
    assert asked >= {0, 1, 2, 3}


def test_a_sprint_without_the_clock_is_compared_with_its_own_best(learn):
    sprint(learn(), "+++").close()
    learner = sprint(learn(keys=TYPED_KEYS, by_ear=True), "+---")
    assert learner.view.page.text.endswith("Your best without the clock so far!")
