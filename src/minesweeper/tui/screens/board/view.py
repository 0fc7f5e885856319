"""What the board screen shows."""

from functools import partial

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.formats.drawing import percent
from minesweeper.formats.text import capital, clock_text
from minesweeper.play import wording
from minesweeper.play.commands import Commands
from minesweeper.play.game_in_hand import GameInHand
from minesweeper.play.reports.ending import NEW_BEST, Ending
from minesweeper.play.standing import POLICIES
from minesweeper.rules.setup import level_of
from minesweeper.tui.drawing.arrangement import KeyHint, key_spans
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import Geometry
from minesweeper.tui.drawing.placement import place
from minesweeper.tui.drawing.text_flow import Paragraph, Span, unbroken
from minesweeper.tui.drawing.tiles import ROLES, Tile
from minesweeper.tui.screens.board.state import BoardState
from minesweeper.tui.screens.board.wave import wave_squares
from minesweeper.tui.screens.scene import tile_choice
from minesweeper.tui.screens.scene.view import Scene, draw_scene
from minesweeper.tui.screens.screen import Context, ScreenKeys

_IN_PLAY = [
    (action, action) for action in ("move", "reveal", "flag", "hint", "odds", "mines", "new")
]
_WAYS_OUT = (("quit", "quit"), ("help", "help"))


def draw_game(frame: Frame, state: BoardState, context: Context, keys: ScreenKeys) -> Geometry:
    commands, in_hand, ending = context.commands, state.in_hand, state.ending
    placement = place(frame, in_hand.game.grid, context.tiles, commands.shows_odds)
    scene = Scene(
        header=[] if ending else _header(in_hand),
        tag=Span(commands.tag, "warning"),
        tile_for=None if state.paused else partial(_tile_for, state, context),
        special=_special_tiles(state, context),
        words=_words(state, context, keys, placement.words.width),
        keys=_keys(state, keys),
        in_view=_in_view(state, commands),
        choices=keys.hints(*_choices(state, commands)),
        status=[] if state.prompt or state.paused or ending else _status(state, commands),
    )
    geometry = draw_scene(frame, placement, scene, state.cursor, context.warnings())
    if ending:
        box = placement.header
        frame.put(box.top, box.left, _banner(ending, box.width), _role_of(ending))
    return geometry


def _page(state: BoardState, commands: Commands) -> HintPage | None:
    """The page of a hint, or of a loss's verdict, that is drawn on the board."""
    return commands.loss.pages[state.verdict_page] if commands.loss else commands.advisor.page


def _tile_for(state: BoardState, context: Context, index: int) -> Tile:
    game, commands = state.in_hand.game, context.commands
    mark = game.look(index, commands.mines_shown)
    if state.ending:
        if state.verdict_page and mark != "X":  # the verdict argues from what the player could see
            mark = state.mark_of(index)
        if game.state == "lost" and "1" <= mark <= "8":
            return mark, "finished"  # so that the mines and the verdict stand out
        return mark, "cleared" if game.cleared and mark == "F" else ROLES[mark]
    if mark == "-" and commands.odds_on and commands.advisor.solution:
        return tile_choice.odds_tile(game.grid, game.marks, commands.advisor.solution, index)
    if "1" <= mark <= "8" and context.preferences.mark_clues:
        return tile_choice.clue_tile(game.grid, game.marks, index)
    return mark, ROLES[mark]


def _special_tiles(state: BoardState, context: Context) -> dict[int, Tile]:
    cursor, tile_for = state.cursor, partial(_tile_for, state, context)
    tiles = tile_choice.pointed_tiles(_page(state, context.commands), tile_for)
    if (start := state.in_hand.start_square) is not None:
        tiles[start] = "o", "start"
    tiles |= tile_choice.pressed_tiles(context.gestures.pending, cursor.geometry, state.mark_of)
    if state.ending and state.wave_began is not None:
        wave = wave_squares(cursor.geometry, cursor.square, context.keeper.now() - state.wave_began)
        tiles |= {square: (tile_for(square)[0], _role_of(state.ending)) for square in wave}
    return tiles


def _in_view(state: BoardState, commands: Commands) -> list[int]:
    page, layout = _page(state, commands), state.in_hand.game.layout
    named = [layout.bonus] if state.ending and layout and layout.bonus is not None else []
    if page and (state.ending or page.cursor in (None, state.cursor.square)):
        named += tile_choice.named_squares(page)
    return named


def _header(in_hand: GameInHand) -> list[Span]:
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


def _words(state: BoardState, context: Context, keys: ScreenKeys, width: int) -> list[Paragraph]:
    commands, in_hand, back = context.commands, state.in_hand, keys.label("back")
    if state.prompt:
        return state.prompt.words(width)
    if state.paused:
        return [[Span("The clock is stopped.")], [state.message]]
    if commands.dealing:
        return [[Span(f"{wording.DEALING} {back} cancels.", "title")]]
    if in_hand.protected and state.refusal:
        return [[Span(f"{state.refusal} {back} goes to the start screen.", "warning")]]
    if state.ending and state.message.text:
        return [[state.message]]
    words = _explanation(state, context, keys)
    if ending := state.ending:
        words.append([Span(ending.bonus_note, "good")])
        words.append([Span("\n".join(map(unbroken, ending.figures)))])
        words.append([Span("" if in_hand.day else ending.time_note, "faint")])
    start = "" if in_hand.start_square is None else " Reveal the marked square to start."
    forewarning = Span(commands.forewarning, "warning")
    working = Span("Working..." if commands.working else "", "title")
    return [*words, [Span(state.daily_note + start)], [state.message], [forewarning], [working]]


def _explanation(state: BoardState, context: Context, keys: ScreenKeys) -> list[Paragraph]:
    commands, square = context.commands, state.cursor.square
    if (page := _page(state, commands)) is None:
        return []
    if commands.loss:
        has_more = state.verdict_page + 1 < len(commands.loss.pages)
        title = capital(page.title)
        offers = [("hint", "more" if state.verdict_page else "why")] if has_more else []
    else:
        title = f"Hint: {page.title}" if page.title else "Hint"
        offers = [("hint", "more")] if commands.advisor.has_more else []
        if not offers and page.cursor == square and state.mark_of(square) == "-":
            offers = [("reveal", "reveal it")]
        offers.append(("back", "close"))
    words = tile_choice.page_words(page, partial(_tile_for, state, context))
    return [[Span(title, "title")], *words, key_spans(keys.hints(*offers))]


def _status(state: BoardState, commands: Commands) -> Paragraph:
    square, solution = state.cursor.square, commands.advisor.solution
    note = ""
    if commands.odds_on and state.in_hand.protected:
        note = "\nOdds are on. The first reveal is safe."
    elif commands.shows_odds and solution and square in solution.odds:
        odds = solution.odds[square]
        proof = {0.0: ", proven safe", 1.0: ", a proven mine"}.get(odds, "")
        note = f"\nOdds of a mine: {percent(odds, solution.is_estimate(square))}{proof}"
    return [Span(state.in_hand.game.grid.name(square).capitalize(), "faint"), Span(note)]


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
    if commands.loss and commands.loss.by_mistake:
        return [new, again, ("learn", "practise it")]
    return [new, again, ("review", "review")]


def _keys(state: BoardState, keys: ScreenKeys) -> list[KeyHint]:
    if state.prompt:
        return state.prompt.keys()
    if state.paused:
        return keys.hints(("pause", "resume"), ("new", "new"), *_WAYS_OUT)
    if state.ending:
        others = [("review", "review"), ("undo", "undo"), ("share", "share")]
        return keys.hints(*others, ("back", "start screen"), *_WAYS_OUT)
    return keys.hints(*_IN_PLAY, *_WAYS_OUT)
