"""Drawing any screen with a board: a view says what the tiles and the words are, and this puts
them in their places."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from minesweeper.tui.drawing.arrangement import KeyHint, draw_header, draw_key_bar, key_spans
from minesweeper.tui.drawing.board_view import Look, draw_board, fit_board
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import Geometry
from minesweeper.tui.drawing.placement import Placement
from minesweeper.tui.drawing.text_flow import Paragraph, Span, draw_below, draw_panel, run_together
from minesweeper.tui.drawing.tiles import Tile
from minesweeper.tui.screens.scene.cursor import Cursor


class Scene(NamedTuple):
    header: Sequence[Span]
    tag: Span  # it stands over the panel, or else before the header's last part
    tile_for: Look | None  # None covers the board
    special: Mapping[int, Tile]  # the tiles that differ from their squares' own
    words: Sequence[Paragraph]
    keys: Sequence[KeyHint]
    in_view: Collection[int] = ()  # on a board that scrolls; the most wanted last
    shows_cursor: bool = True
    choices: Sequence[KeyHint] = ()  # listed in a panel; without one, they lead the key bar
    status: Paragraph = ()


def draw_scene(
    frame: Frame, placement: Placement, scene: Scene, cursor: Cursor, warnings: list[Paragraph]
) -> Geometry:
    """Return where the tiles are."""
    words, header = scene.words, scene.header
    placement = placement.with_room_for(
        len(run_together([*words, *warnings], placement.words.width))
    )
    chosen = {hint.action for hint in scene.choices}
    keys = [hint for hint in scene.keys if hint.action not in chosen]
    if placement.beside:
        frame.put(placement.header.top, placement.words.left, *scene.tag)
        listed = key_spans(scene.choices, "\n")
        draw_panel(frame, placement.words, [*words, listed, *warnings], scene.status)
    else:
        header, keys = [*header[:-1], scene.tag, *header[-1:]], [*scene.choices, *keys]
        draw_below(frame, placement.words, [*words, *warnings], scene.status, placement.header.left)
    draw_header(frame, placement.header, header)
    draw_key_bar(frame, placement.key_bar, keys)
    return _draw_tiles(frame, placement, scene, cursor)


def _draw_tiles(frame: Frame, placement: Placement, scene: Scene, cursor: Cursor) -> Geometry:
    box, special, tile_for = placement.board, scene.special, scene.tile_for
    if tile_for is None:
        frame.put(box.top + box.height // 2, box.left, "Paused".center(box.width), "title")
        return cursor.geometry
    # Keys scroll a square ahead. A click must not move the board from under the pointer.
    others = [*cursor.geometry.grid.around[cursor.square], *scene.in_view]
    others = [] if cursor.square == cursor.clicked else others
    geometry = fit_board(cursor.geometry, box, placement.size, cursor.square, others)
    look = (lambda index: special.get(index) or tile_for(index)) if special else tile_for
    draw_board(frame, geometry, look, cursor.square if scene.shows_cursor else None)
    return geometry
