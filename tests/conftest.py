import io
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from minesweeper.cli.main import main
from minesweeper.rules.record import Origin, record_of, undealt_record
from support.boards import layout_of
from support.fake_terminal import Player

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder and working folder, never the user's."""
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_CTYPE", "C.UTF-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def quick_puzzles(monkeypatch, request):
    """Choosing among many candidates is slow, and only the tests of tricks are about it."""
    if request.path.name != "test_tricks.py":
        monkeypatch.setattr("minesweeper.course.patterns._CANDIDATES", 1)


@pytest.fixture
def launch(home):
    """Start the screens, on the start screen or, given a setup, in a game."""
    players = []

    def start(setup=None, **options):
        players.append(player := Player(home, setup, **options))
        if setup:
            player.start(undealt_record(setup))
        return player.look()

    yield start
    for player in players:
        player.close()


@pytest.fixture
def play(launch):
    """Start a game on these rows; it is taken for a random board unless `from_file`."""

    def start(rows, bonus=None, from_file=False, **options):
        origin = Origin.FILE if from_file else Origin.RANDOM
        return launch(**options).start(record_of(layout_of(rows, bonus))._replace(origin=origin))

    return start


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command in this process."""

    def run_command(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run_command
