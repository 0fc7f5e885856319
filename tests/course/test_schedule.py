from minesweeper.course.progress import Stage, after_answer


def test_a_mistake_rests_for_1_3_7_and_21_days_and_then_retires():
    stage, practised = Stage(), []
    for day in range(100, 200):
        if stage.due is not None and stage.due <= day:
            practised.append(day)
            stage = after_answer(stage, True, day)
    assert practised == [100, 101, 104, 111, 132]


def test_a_rest_counts_from_the_answer_however_late():
    assert after_answer(Stage(2, 100), True, 150) == Stage(3, 157)


def test_a_failure_starts_again():
    failed = after_answer(Stage(4, 100), False, 100)
    assert failed == Stage(0, 100)
    assert after_answer(failed, True, 100) == Stage(1, 101)
