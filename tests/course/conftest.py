import pytest

from support.puzzles import Learner


@pytest.fixture
def learn(home):
    learners = []

    def start(**options):
        learners.append(Learner(home, **options))
        return learners[-1]

    yield start
    for learner in learners:
        learner.close()
