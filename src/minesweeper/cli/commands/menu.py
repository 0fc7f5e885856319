"""`minesweeper menu`"""

from minesweeper.cli.arguments import Parser
from minesweeper.console.assignment import menu


def run(arguments: list[str]) -> int:
    Parser("menu", "Read, save, print, count and make boards from a menu.").parse(arguments)
    menu()
    return 0
