"""Drawing any screen with a board: a view says what the tiles and the words are, and this puts
them in their places."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from minesweeper.tui.drawing.board import Geometry, Look, Tile, draw_board, fit_board
from minesweeper.tui.drawing.frame import (
    Frame,
    Paragraph,
    Span,
    Status,
    draw_below,
    draw_panel,
    lines_taken,
    run_together,
)
from minesweeper.tui.drawing.placement import (
    KeyHint,
    Placement,
    draw_header,
    draw_key_bar,
    key_spans,
)
from minesweeper.tui.pages import Explanation, in_spotlight, lit_squares, words_around
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.scene.cursor import Cursor
from minesweeper.tui.screens.scene.tile_choice import without_zeros


class Scene(NamedTuple):
    header: Sequence[Span]
    tag: Span  # it stands over the panel, or else before the header's last part
    tile_for: Look | None  # None covers the board
    words: Sequence[Paragraph]  # they give way to an explanation that needs their room
    keys: Sequence[KeyHint]
    explanation: Explanation | None = None
    messages: Sequence[Paragraph] = ()  # they last until the next key, and give way to nothing
    special: Mapping[int, Tile] = {}  # the tiles that differ from their squares' own
    in_view: Collection[int] = ()  # on a board that scrolls; the most wanted last
    shows_cursor: bool = True
    keeps_zeros: bool = False  # whatever the settings say
    choices: Sequence[KeyHint] = ()  # listed in a panel; without one, they lead the key bar
    status: Status = ()


def draw_scene(
    frame: Frame, placement: Placement, scene: Scene, cursor: Cursor, context: Context
) -> Geometry:
    """Return where the tiles are."""
    header, look, explanation = scene.header, scene.tile_for, scene.explanation
    listed = key_spans(scene.choices, "\n") if placement.beside else []
    messages = [*scene.messages, *context.warnings()]
    if explanation and look:
        placement = placement.for_pages()
        look = in_spotlight(cursor.geometry.grid, explanation.pager.page, look, explanation.fading)
        if scene.status and not placement.beside:
            explanation = explanation._replace(aside=run_together(scene.status[-1]))
        words = words_around(explanation, look, placement, scene.words, listed, messages)
    else:
        words = [*scene.words, *messages, listed]
        placement = placement.with_room_for(
            lines_taken([run_together(words)], placement.words.width)
        )
    if placement.beside:
        frame.put(placement.header.top, placement.words.left, *scene.tag)
        draw_panel(frame, placement.words, words, scene.status)
    else:
        header = [*header[:-1], scene.tag, *header[-1:]]
        status = () if explanation else scene.status
        draw_below(frame, placement.words, words, status, placement.header.left)
    draw_header(frame, placement.header, header)
    _draw_keys(frame, placement, scene)
    if look is None:
        box = placement.board
        frame.put(box.top + box.height // 2, box.left, "Paused".center(box.width), "title")
        return cursor.geometry
    if context.blank_zeros and not scene.keeps_zeros:
        look = without_zeros(look)
    return _draw_tiles(frame, placement, scene, look, cursor)


def _draw_keys(frame: Frame, placement: Placement, scene: Scene) -> None:
    paging = scene.explanation.keys if scene.explanation else []
    named = {hint.action for hint in (*paging, *scene.choices)}
    others = [hint for hint in scene.keys if hint.action not in named]
    keys = [*paging, *([] if placement.beside else scene.choices), *others]
    draw_key_bar(frame, placement.key_bar, keys, urgent=len(paging))


def _draw_tiles(
    frame: Frame, placement: Placement, scene: Scene, tile_for: Look, cursor: Cursor
) -> Geometry:
    wanted, special = _wanted_in_view(scene, cursor), scene.special
    geometry = fit_board(cursor.geometry, placement.board, placement.size, wanted, placement.bare)
    look = (lambda index: special.get(index) or tile_for(index)) if special else tile_for
    draw_board(frame, geometry, look, cursor.square if scene.shows_cursor else None)
    return geometry


def _wanted_in_view(scene: Scene, cursor: Cursor) -> list[int]:
    """Keys scroll a square ahead. A click must not move the board from under the pointer."""
    if cursor.square == cursor.clicked:
        return [cursor.square]
    around = cursor.geometry.grid.around
    wanted = [*around[cursor.square], *scene.in_view]
    page = scene.explanation.pager.page if scene.explanation else None
    if page is None or not cursor.follows_page:
        return [*wanted, cursor.square]
    named = page.in_view or lit_squares(page)
    return [*wanted, *[near for each in named for near in around[each]], cursor.square, *named]
