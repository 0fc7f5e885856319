"""What the board screen shows."""

from functools import partial

from minesweeper.formats.text import capital, clock_text
from minesweeper.play import wording
from minesweeper.play.commands import Commands
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.reports.ending import NEW_BEST, Ending
from minesweeper.play.standing import POLICIES
from minesweeper.rules.setup import level_of
from minesweeper.tui.drawing.board import ROLES, Geometry, Look, Tile, TileSize
from minesweeper.tui.drawing.frame import Frame, Paragraph, Span, Status, run_together, unbroken
from minesweeper.tui.drawing.placement import KeyHint, Placement, key_spans
from minesweeper.tui.pages import Explanation, hint_title, paging_keys
from minesweeper.tui.screens.board.race_header import race_header
from minesweeper.tui.screens.board.state import BoardState
from minesweeper.tui.screens.board.wave import wave_squares
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.scene import tile_choice
from minesweeper.tui.screens.scene.odds_status import odds_status
from minesweeper.tui.screens.scene.view import Scene, draw_scene
from minesweeper.tui.screens.screen import ScreenKeys

_IN_PLAY = [
    (action, action) for action in ("move", "reveal", "flag", "hint", "odds", "mines", "new")
]
_WAYS_OUT = (("quit", "quit"), ("help", "help"))


def draw_game(frame: Frame, state: BoardState, context: Context, keys: ScreenKeys) -> Geometry:
    commands, in_hand, ending = context.commands, state.in_hand, state.ending
    placement = context.place(in_hand.game.grid, commands.shows_odds)
    layout, tile_for = in_hand.game.layout, _tiles(state, context)
    instead = _interruption(state, commands, keys, placement.words.width)
    explanation = None if instead else _explanation(state, commands, keys)
    header, tag = [] if ending else _header(in_hand), Span(commands.tag, "warning")
    if state.progress and not ending:  # the bars take the line over the panel too
        right = placement.words.right if placement.beside else placement.header.right
        box = placement.header._replace(width=right - placement.header.left)
        header = race_header(in_hand, state.solved, state.progress.total, tag, box.width)
        placement, tag = placement._replace(header=box), Span("")
    scene = Scene(
        header=header,
        tag=tag,
        tile_for=None if state.paused else tile_for,
        words=instead or _notes(state, commands, keys, placement),
        keys=_keys(state, keys, hinting=explanation is not None),
        explanation=explanation,
        messages=[] if instead else _messages(state, commands),
        special=_special_tiles(state, context, tile_for),
        in_view=[layout.bonus] if ending and layout and layout.bonus is not None else [],
        choices=keys.hints(*_choices(state, commands)),
        status=[] if instead or ending else _status(state, commands, placement.size),
    )
    geometry = draw_scene(frame, placement, scene, state.cursor, context)
    if ending:
        box = placement.header
        frame.put(box.top, box.left, _banner(ending, box.width), _role_of(ending), "restart")
    return geometry


def _tiles(state: BoardState, context: Context) -> Look:
    game, commands = state.in_hand.game, context.commands
    own_tile = partial(tile_choice.own_tile, game.grid, game.marks, context.preferences.mark_clues)
    solution = commands.advisor.solution if commands.odds_on else None
    # Past its first page, a verdict argues from what the player could see.
    as_it_was = commands.pager is not None and commands.pager.is_past_the_first

    def at_an_ending(index: int) -> Tile:
        mark = game.look(index, commands.mines_shown)
        if as_it_was and mark != "X":
            mark = state.mark_of(index)
        return mark, "cleared" if game.cleared and mark == "F" else ROLES[mark]

    def in_play(index: int) -> Tile:
        mark = game.look(index, commands.mines_shown)
        if solution and mark in "-F":
            return tile_choice.odds_tile(solution, mark, index)
        return own_tile(index) if "1" <= mark <= "8" else (mark, ROLES[mark])

    return at_an_ending if state.ending else in_play


def _special_tiles(state: BoardState, context: Context, tile_for: Look) -> dict[int, Tile]:
    cursor = state.cursor
    tiles = tile_choice.pressed_tiles(context.gestures.pending, cursor.geometry, state.mark_of)
    if (start := state.in_hand.start_square) is not None:
        tiles.setdefault(start, ("o", "start"))
    if state.ending and state.wave_began is not None:
        wave = wave_squares(cursor.geometry, cursor.square, context.keeper.now() - state.wave_began)
        tiles |= {square: (tile_for(square)[0], _role_of(state.ending)) for square in wave}
    return tiles


def _header(in_hand: RunningGame) -> list[Span]:
    setup, level = in_hand.setup, level_of(*in_hand.setup.size)
    title = level.title() if level else f"{setup.rows}x{setup.columns}"
    if setup.no_guess:
        title += " no-guess" if setup.difficulty == "normal" else f" {setup.difficulty}"
    return [
        Span(f"Mines {in_hand.game.mines_left:<2}", "counter"),
        Span("Daily" if in_hand.day else title, "faint"),
        Span(f"Time {clock_text(in_hand.seconds)}", "title"),
    ]


def _role_of(ending: Ending) -> str:
    return "best" if ending.new_best else "win" if ending.won else "loss"


def _banner(ending: Ending, width: int) -> str:
    news = f"You win! {NEW_BEST}" if ending.new_best else "You win!" if ending.won else "You lose"
    gap = "   " if len(news) + len(ending.time) + 3 <= width else " "
    return f"{news}{gap}{ending.time}".center(width)


def _interruption(
    state: BoardState, commands: Commands, keys: ScreenKeys, width: int
) -> list[Paragraph]:
    """Words that take the place of all others."""
    back = keys.label("back")
    if state.prompt:
        return state.prompt.words(width)
    if state.paused:
        return [[Span("The clock is stopped.")], [state.message]]
    if commands.dealing:
        return [[Span(f"{wording.DEALING} {back} cancels.", "title")]]
    if state.in_hand.protected and state.refusal:
        return [[Span(f"{state.refusal} {back} goes to the start screen.", "warning")]]
    return [[state.message]] if state.ending and state.message.text else []


def _notes(
    state: BoardState, commands: Commands, keys: ScreenKeys, placement: Placement
) -> list[Paragraph]:
    in_hand = state.in_hand
    start = "" if in_hand.start_square is None else " Reveal the marked square to start."
    daily = [Span(state.rival_note + start)]
    if (ending := state.ending) is None:
        return [daily, [Span(commands.course_note)]]
    if commands.pager and commands.pager.number > 1:
        return []
    figures = [Span("\n".join(map(unbroken, ending.figures(commands.aftermath.fewest))))]
    if ending.is_a_newcomers and ending.measures:
        figures = key_spans(keys.hints(("figures", "figures")))
    note = Span("" if in_hand.day else ending.time_note, "title" if in_hand.ghost else "faint")
    notes: list[Paragraph] = [
        [Span(ending.bonus_note or commands.course_note, "good")],
        figures,
        [Span(unbroken(ending.today), "faint")],
        [note],
        daily,
    ]
    if not placement.has_room_for(notes):  # the screen of figures has the rest
        first = ending.bonus_note or commands.course_note
        first = first or (ending.time_note if in_hand.ghost else state.rival_note)
        return [[Span(first)], key_spans(keys.hints(("figures", "figures")))]
    # Under a board, a verdict leaves them a line or two.
    return notes if placement.beside or ending.won else [run_together(notes)]


def _messages(state: BoardState, commands: Commands) -> list[Paragraph]:
    is_waiting = commands.working and not commands.aftermath.only_counting
    working = Span("Working..." if is_waiting else "", "title")
    return [[state.message], [Span(commands.forewarning, "warning")], [working]]


def _explanation(state: BoardState, commands: Commands, keys: ScreenKeys) -> Explanation | None:
    if (pager := commands.pager) is None:
        return None
    page, square = pager.page, state.cursor.square
    if commands.loss:
        offers = paging_keys(pager, keys, "more" if pager.number > 1 else "why")
        return Explanation(pager, [Span(capital(page.title), "title")], offers)
    is_the_answer = not pager.has_more and page.cursor == square and state.mark_of(square) == "-"
    offers = keys.hints(("reveal", "reveal it")) if is_the_answer else []
    offers += [*paging_keys(pager, keys), *keys.hints(("back", "close"))]
    return Explanation(pager, hint_title(pager), offers)


def _status(state: BoardState, commands: Commands, size: TileSize) -> Status:
    square, solution = state.cursor.square, commands.advisor.solution
    if commands.shows_odds and solution:
        return odds_status(solution, square, size)
    where = Span(state.in_hand.game.grid.name(square).capitalize(), "faint")
    if commands.odds_on and state.in_hand.protected:
        note = Span("\nOdds are on. The first reveal is safe.")
        return [[[where, note]], [[note]]]
    return [[[where]]]


def _choices(state: BoardState, commands: Commands) -> list[tuple[str, str]]:
    """The three things to do after an ending."""
    if state.prompt or not state.ending:
        return []
    same_board = POLICIES[state.in_hand.origin].same_board_next
    new, again = ("new", "start again" if same_board else "new game"), ("again", "same board")
    if state.in_hand.game.can_play_on:
        return [("continue", "play on"), new, again]
    if state.in_hand.day:
        return [("share", "copy result"), again, ("review", "review")]
    if commands.is_for_the_course and state.ending.won and not state.in_hand.assists:
        return [("learn", "go on"), new, ("review", "review")]
    if commands.loss and commands.loss.by_mistake:
        return [new, again, ("learn", "practise it")]
    return [new, again, ("review", "review")]


def _keys(state: BoardState, keys: ScreenKeys, hinting: bool) -> list[KeyHint]:
    if state.prompt:
        return state.prompt.keys()
    if state.paused:
        return keys.hints(("pause", "resume"), ("new", "new"), *_WAYS_OUT)
    if state.ending:
        others = [
            ("review", "review"),
            ("undo", "undo"),
            ("share", "share"),
            *([] if state.ending.is_a_newcomers else [("figures", "figures")]),
            ("analyse", "analyse"),
        ]
        return keys.hints(*others, ("back", "start screen"), *_WAYS_OUT)
    return keys.hints(*([] if hinting else _IN_PLAY), *_WAYS_OUT)
