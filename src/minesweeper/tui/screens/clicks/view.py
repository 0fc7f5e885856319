"""What the view of clicks shows: the board before a click with what it cost, or the summary."""

from functools import partial

from minesweeper.coach.clicks.click_pages import NOT_COUNTED, balance_of
from minesweeper.formats.text import capital
from minesweeper.tui.drawing.board import ROLES, Geometry, Tile
from minesweeper.tui.drawing.frame import Frame, Paragraph, Span, unbroken
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.pages import Explanation, paging_keys
from minesweeper.tui.screens.clicks.state import ClicksState
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.review.timeline import timeline
from minesweeper.tui.screens.scene.view import Scene, draw_scene
from minesweeper.tui.screens.screen import ScreenKeys

_HEAVY_LOSS = 3  # clicks, in one cell of the timeline


def draw_clicks(
    frame: Frame,
    state: ClicksState,
    message: str,
    context: Context,
    keys: ScreenKeys,
) -> Geometry:
    game, click, placement = state.game, state.click, context.place(state.game.grid)
    line = timeline(
        len(state.clicks), state.step, placement.words.width, partial(_clicks_lost, state)
    )

    def tile_for(index: int) -> Tile:
        return (mark := game.look(index)), ROLES[mark]

    where = f"Click {state.step + 1} of {len(state.clicks)}" if click else "Summary"
    scene = Scene(
        header=[Span(f"Mines {game.mines_left:<2}", "counter"), Span(where, "title")],
        tag=Span("Fewest" if state.is_the_fewest else "Clicks", "faint"),
        tile_for=tile_for,
        words=[],
        keys=_keys(state, keys),
        messages=[
            [Span(message, "warning")],
            [Span("" if state.fewest is not None else "Working...", "title")],
        ],
        shows_cursor=click is not None and click.square is not None,
    )
    summary = [line, *_summary(state, placement.words.width)]
    if click or state.is_the_fewest or not placement.has_room_for(summary):
        paging = paging_keys(state.pager, keys)
        scene = scene._replace(explanation=Explanation(state.pager, [_title(state)], paging, line))
    else:
        scene = scene._replace(words=summary)
    return draw_scene(frame, placement, scene, state.cursor, context)


def _title(state: ClicksState) -> Span:
    if state.is_the_fewest:
        return Span(f"The fewest found: {len(state.clicks)}", "title")
    if (click := state.click) is None:
        return Span("Where they went", "title")
    if click.loss > 0:
        return Span(f"{capital(click.kind)}: loses {click.loss}", "bad")
    return Span(
        f"{capital(click.kind)}: {f'gains {-click.loss}' if click.loss else 'even'}", "title"
    )


def _clicks_lost(state: ClicksState, steps: range) -> tuple[Tile, int]:
    losses = state.loss_of_each[steps.start : steps.stop]
    lost, worst = sum(loss for loss in losses if loss > 0), steps[losses.index(max(losses))]
    if lost:
        return (str(min(lost, 9)), "deadly" if lost >= _HEAVY_LOSS else "middle odds"), worst
    return ("+", "safe") if min(losses) < 0 else ("-", "light tile"), worst


def _summary(state: ClicksState, width: int) -> list[Paragraph]:
    measures, fewest = state.measures, state.fewest
    found = Span("" if fewest is None else "\n" + unbroken(f"The fewest found: {fewest}"), "faint")
    if measures.efficiency is None:
        return [[Span(NOT_COUNTED), found]]
    losses = []
    for account, loss in state.losses.items():
        if loss:
            figure, name = f"{loss:+}", f" {account.value}"
            name = unbroken(name) if len(figure + name) <= width else name
            losses += [Span(figure, "bad" if loss > 0 else "good"), Span(f"{name}\n")]
    return [
        [
            Span(unbroken(balance_of(measures)), "title"),
            Span("\n" + unbroken(f"Efficiency {measures.efficiency:.0%}")),
            found,
        ],
        losses,
    ]


def _keys(state: ClicksState, keys: ScreenKeys) -> list[KeyHint]:
    run = ("reveal", "stop" if state.runner.running else "run")
    if state.is_the_fewest:
        return keys.hints(
            run, ("move", "step"), ("fewest", "your clicks"), ("back", "close"), ("help", "help")
        )
    views = ("next_mistake", "next loss"), ("fewest", "the fewest"), ("move", "step"), run
    return keys.hints(*views, ("clicks", "risks"), ("help", "help"))
