"""Makes the manual's pictures again, from seeded games. It needs the font DejaVu Sans Mono."""

import os
import re
import subprocess
import sys
import textwrap
from calendar import timegm
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from minesweeper.rules.record import Origin, undealt_record
from minesweeper.rules.setup import LEVELS, Setup
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import Frontier
from minesweeper.tui.drawing.frame import HALF_BLOCK, HEIGHTS, Frame
from minesweeper.tui.drawing.themes import palette, style_of
from minesweeper.tui.terminal.events import Paste
from support.fake_terminal import Player
from support.improving import improving_games, made_up_game, store_over_days
from support.manual import blocks
from support.needs import ROOT

PICTURES = ROOT / "docs" / "pictures"
NOON = timegm((2026, 12, 1, 12, 0, 0))
SEED, LOST_SEED = 33, 35  # a short game that needs one hint, and one that a blunder loses
POSITION = "Total mines: 5\n---1\n-3-1\n--21\n----"  # its safest square is not its best guess
WIDTH, HEIGHT = 10, 20  # of a cell
INK, PAPER = (220, 220, 220), (18, 18, 18)
STYLES = palette("default", 256)
# A terminal fills these to the cell's edges, as a font does not. From and to, in eighths.
BLOCKS = {HALF_BLOCK: (0, 4)} | {bar: (7 - rank, 8) for rank, bar in enumerate(HEIGHTS)}
LEVELS_OF_LIGHT = (0, 95, 135, 175, 215, 255)
COLOURS = [
    *[INK] * 16,  # the default theme uses none of the first sixteen
    *product(LEVELS_OF_LIGHT, repeat=3),
    *[(grey,) * 3 for grey in range(8, 248, 10)],
]


def picture_of(frame):
    plain, bold = (ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 16) for face in ("", "-Bold"))
    picture = Image.new("RGB", ((frame.width + 2) * WIDTH, (frame.height + 1) * HEIGHT), PAPER)
    draw = ImageDraw.Draw(picture)
    for y, x in product(range(frame.height), range(frame.width)):
        char, style = frame.chars[y][x], style_of(STYLES, frame.roles[y][x])
        ink = INK if style.ink is None else COLOURS[style.ink]
        paper = PAPER if style.paper is None else COLOURS[style.paper]
        if "reverse" in style.effects:
            ink, paper = paper, ink
        left, top = (x + 1) * WIDTH, y * HEIGHT + HEIGHT // 2
        draw.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), paper)
        if char in BLOCKS:
            start, end = (top + eighths * HEIGHT // 8 for eighths in BLOCKS[char])
            draw.rectangle((left, start, left + WIDTH - 1, end - 1), ink)
        else:
            draw.text((left, top), char, ink, bold if "bold" in style.effects else plain)
    return picture


@contextmanager
def new_player():
    with (
        TemporaryDirectory() as home,
        closing(Player(Path(home), wall_clock=lambda: NOON, tiles=None)) as player,
    ):
        yield player


def new_game(player, level, seed):
    """It is taken for a random board, so that it ends as a player's game does."""
    setup = Setup(*LEVELS[level], bonus=False, seed=seed)
    return player.start(undealt_record(setup)._replace(origin=Origin.RANDOM))


def moves_by_one_clue(player):
    """It walks to each square with the arrows, and stops after every key."""
    game, grid = player.game, player.game.grid
    while not game.over:
        (frontier := Frontier.of(game.as_position())).apply_one_clue()
        if not frontier.safe:
            return
        at = player.cursor.square
        choices = frontier.safe | (frontier.mines - game.flags())
        square = min(choices, key=lambda each: (grid.distance(at, each), each))
        yield from walk_to(player, square)
        yield player.press("Space" if square in frontier.safe else "f").wait(0.3), 350


def walk_to(player, square):
    grid = player.game.grid
    (row, column), (to_row, to_column) = grid.square(player.cursor.square), grid.square(square)
    keys = ["Down" if to_row > row else "Up"] * abs(to_row - row)
    keys += ["Right" if to_column > column else "Left"] * abs(to_column - column)
    for key in keys:
        yield player.press(key).wait(0.1), 100


def stuck_game(player, level, seed):
    """At the first position where one clue is not enough."""
    new_game(player, level, seed).press("Space")
    list(moves_by_one_clue(player))
    assert not player.game.over
    return player


def whole_game(player):
    """Each step of the animation, with the milliseconds that it stays."""
    yield new_game(player, "beginner", SEED), 1200
    yield player.press("Space"), 900
    yield from moves_by_one_clue(player)
    while not player.game.over:
        yield player.press("t").wait(1), 1800
        while "T more" in player.screen or "T why" in player.screen:
            yield player.press("t").wait(3), 4000
        assert player.cursor.square in solve(player.game.as_position()).safe
        yield player.press("Space").wait(0.5), 600
        yield from moves_by_one_clue(player)
    yield player.wait(2), 3500


def review(player):
    player.start(made_up_game(LOST_SEED, "beginner", slips=1))
    return player.wait(2).press("r").frame


def progress(player):
    store_over_days(player.home, improving_games(120, slips=0.8), days=45, until=NOON)
    return player.press("t").frame


def time_in_a_review(player):
    return player.start(made_up_game(6, slips=0, thinking=7)).wait(2).press("r", "e", "e").frame


def analysis(player):
    return player.press("y", Paste(POSITION)).frame


def console(player, command, typed=()):
    """What a command prints, with the lines that were typed at its prompts."""
    out = subprocess.run(
        [sys.executable, "-m", *command.split()],
        input="".join(f"{line}\n" for line in typed),
        env=os.environ | {"MINESWEEPER_HOME": str(player.home)},
        cwd=player.home,
        text=True,
        capture_output=True,
        check=True,
    ).stdout
    first, *answers = re.split(r"^> ", out, flags=re.MULTILINE)
    parts = [(f"$ {command}", "key"), (first, "plain")]
    for line, answer in zip(typed, answers):
        parts += [(f"> {line}", "key"), (answer, "plain")]
    lines = [
        (line, role)
        for text, role in parts
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, 80) or [""]
    ]
    frame = Frame(len(lines), 80)
    for y, (line, role) in enumerate(lines):
        frame.put(y, 0, line, role)
    return frame


def class_table(player):
    (folder := player.home / "students").mkdir()
    lucky, one_clue = blocks("class.md", "python")
    (folder / "lucky.py").write_text(lucky)
    (folder / "one_clue.py").write_text(one_clue)
    (folder / "typo.py").write_text(lucky.replace("random.choice", "random.chose"))
    return console(player, "minesweeper bot --player students --games 200 --seed 1")


def by_ear(player):
    typed = ["4 4", "flag down left", "next", "flag", "up"]
    return console(player, "minesweeper --spoken --level beginner --seed 3", typed)


STILLS = {
    "hint": lambda player: stuck_game(player, "beginner", SEED).press("t", "t").frame,
    "odds": lambda player: new_game(player, "beginner", 35).press("Space", "o").frame,
    "letters": lambda player: stuck_game(player, "intermediate", 4).press("/").wait(1).frame,
    "review": review,
    "progress": progress,
    "time": time_in_a_review,
    "analysis": analysis,
    "class": class_table,
    "by-ear": by_ear,
}


def main():
    PICTURES.mkdir(exist_ok=True)
    for name, frame_of in STILLS.items():
        with new_player() as player:
            picture_of(frame_of(player)).quantize().save(PICTURES / f"{name}.png")
    with new_player() as player:
        steps = [(picture_of(player.frame), stays) for _, stays in whole_game(player)]
    pictures, durations = zip(*steps)
    # With one palette for all, each frame stores only what has changed.
    strip = Image.new("RGB", (pictures[0].width, pictures[0].height * len(pictures)))
    for number, picture in enumerate(pictures):
        strip.paste(picture, (0, number * picture.height))
    colours = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *others = (each.quantize(palette=colours, dither=Image.Dither.NONE) for each in pictures)
    first.save(
        PICTURES / "game.gif", save_all=True, append_images=others, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
