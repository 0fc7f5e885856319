"""Playing on the full screen if it can be had, and otherwise line by line."""

from minesweeper.cli.startup import open_keeper
from minesweeper.play.commands import Commands
from minesweeper.play.signals import noting_signals
from minesweeper.rules.setup import Setup
from minesweeper.tui.launch import run_full_screen, why_no_full_screen
from minesweeper.tui.screens.routes import Go, Place


def run(arguments: list[str]) -> int:
    """`minesweeper` alone. It is the usual launch, and argparse would add a tenth to its time."""
    with open_keeper(playing=True) as keeper:
        keeper.look_for_waiting()
        commands = Commands(keeper)
        if not play_full_screen(commands, keeper.history.choices()):
            play_plain(commands, Setup())
    return 0


def play_full_screen(commands: Commands, setup: Setup, theme: str | None = None) -> bool:
    """Return False, having said why, if there is no full screen here."""
    if obstacle := why_no_full_screen():
        print(f"Playing line by line, because {obstacle}.")
        return False
    first = Go(Place.BOARD if commands.keeper.in_hand else Place.START)
    run_full_screen(commands, setup, first, theme)
    return True


def play_plain(
    commands: Commands,
    setup: Setup,
    spoken: bool = False,
    place: str = "play",
    topic: str | None = None,
) -> None:
    from minesweeper.console.plain.places import PlainPlay

    try:
        with noting_signals() as signals:
            PlainPlay(commands, signals, setup, spoken).run(place, topic)
    except EOFError:
        print()  # the input ended on a prompt
