"""The board: the game in hand, and the keys and clicks that play it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from minesweeper.formats.text import capital, clock_text
from minesweeper.play.race import Race
from minesweeper.play.replies import DEALING, NO_FIGURES_YET, Reply
from minesweeper.play.running_game import RunningGame
from minesweeper.rules.game import Game
from minesweeper.rules.playback import game_after
from minesweeper.rules.setup import level_of
from minesweeper.tui.bindings import Bind, Bindings
from minesweeper.tui.drawing.board import ROLES, Geometry, Look, Tile, TileSize
from minesweeper.tui.drawing.frame import (
    BAR_BLOCK,
    PLAIN,
    Frame,
    Paragraph,
    Span,
    Status,
    length_of,
    run_together,
    unbroken,
)
from minesweeper.tui.drawing.placement import KeyHint, Placement
from minesweeper.tui.letters import BY_LETTERS, PlayScreen
from minesweeper.tui.pages import Explanation, cut_to_fit, hint_title, paging_keys
from minesweeper.tui.question import Go, Place, Prompt, Response, file_prompt
from minesweeper.tui.scene import (
    CURSOR_KEYS,
    GO_TO,
    ZOOM,
    Cursor,
    Scene,
    odds_status,
    odds_tile,
    own_tile,
    pressed_tiles,
    working_span,
)
from minesweeper.tui.screen import COPIED, IDLE, Context, caption_only, going_to, ways_out
from minesweeper.tui.terminal.events import Gesture

if TYPE_CHECKING:
    from minesweeper.play.ending import Ending

_WAVE_SECONDS, _WAVE_FRAME, _WAVE_WIDTH = 0.7, 0.03, 2.5  # the last is in squares
_GHOST_TICK = 0.25  # seconds between frames, so that its bar keeps moving
_MOST_KEYS_AT_AN_ENDING = 5
_MOUSE_TIP = "The mouse works too: click to reveal, and right-click or hold to flag."
_ROOMY_RACE, _LONGEST_RACE_BAR = 56, 30  # cells


def _in_play(caption: str) -> Callable[[BoardScreen], str]:
    return lambda screen: "" if screen.controller.ending or screen.controller.pager else caption


def _is_in_play(screen: BoardScreen) -> bool:
    return screen.controller.ending is None


def _has_ended(screen: BoardScreen) -> bool:
    return screen.controller.ending is not None


def _assist(
    action: str, keys: str, help: str, call: Callable[[BoardScreen], Response], caption: str = ""
) -> Bind[BoardScreen]:
    """It is an assist while the game can go on."""
    return Bind(
        action, keys, help, call, _in_play(caption), is_assist=lambda s: s.controller.can_go_on
    )


def _afterwards(
    action: str, keys: str, help: str, call: Callable[[BoardScreen], Response]
) -> Bind[BoardScreen]:
    return Bind(action, keys, help, call, listed=_has_ended)


class BoardScreen(PlayScreen):
    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.cursor = Cursor(self._game.grid, self.controller.current.resting_square)
        self._refusal = ""  # why no board was dealt; it outlasts the keys typed while dealing
        self._was_in_play = False  # at the last update
        self._wave_began: float | None = None  # the wave crosses the board at an ending

    @property
    def _game(self) -> Game:
        return self.controller.current.game

    @property
    def showing(self) -> object:
        return self.controller.current, self.controller.ending, self.shows_game

    def mark_of(self, index: int) -> str:
        return chr(self._game.marks[index])

    def arrive(self, route: Go) -> None:
        self.shows_game = True
        if route.cursor is not None:
            self.cursor.square = route.cursor

    def before_input(self) -> None:
        self._wave_began = None

    def point_at(self, gesture: Gesture) -> Callable[[], Response] | None:
        is_a_move = self.shows_game and self.cursor.point_at(gesture.y, gesture.x)
        return partial(self.move, gesture.kind) if is_a_move else None

    def show(self, reply: Reply) -> None:
        if reply.new_game:  # on a board of the same size
            self.forget_letters()
            self.shows_game, self._was_in_play, self._refusal = True, False, ""
            start = self.controller.current.start_square
            self.cursor.go_to(self.cursor.square if start is None else start)
        if reply.square is not None:
            self.cursor.square = reply.square
        if reply.failed:
            self._refusal = reply.text
        else:
            super().show(reply)

    def update(self) -> Response:
        if not self.shows_game:
            self.update_letters(None)
            return None
        controller, was_explaining = self.controller, self.controller.pager
        if reply := controller.update():
            self.show(reply)
        if pager := controller.pager:
            cut_to_fit(
                pager, self._game.grid, self.context.place(self._game.grid, controller.shows_odds)
            )
            self.cursor.follows_page |= pager is not was_explaining
        if controller.ending and self._was_in_play and self.context.preferences.animations:
            self._wave_began = controller.now()
        elif self._wave_began is not None and controller.now() - self._wave_began >= _WAVE_SECONDS:
            self._wave_began = None
        self._was_in_play = controller.ending is None
        gives_way = controller.ending or controller.pager or controller.odds_on
        self.update_letters(None if gives_way else self._game)
        if self.context.terminal_has_mouse and controller.is_time_for_the_mouse_tip():
            self.context.message = Span(_MOUSE_TIP, "note")
        return None

    def seconds_until_change(self) -> float:
        current, tick = self.controller.current, _GHOST_TICK if self.controller.race else 1
        if self._wave_began is not None:
            return _WAVE_FRAME
        to_the_tick = tick + 0.001 - current.seconds % tick if current.ticking else IDLE
        return min(to_the_tick, super().seconds_until_change())

    # What the keys do

    def move(self, kind: str) -> Response:
        if self.controller.pager and self.cursor.come_into_view():
            return None
        return self.controller.move(kind, self.cursor.square, self.why_no_flag(kind))

    def hint(self) -> Response:
        return (
            self.turn_page(1) if self.controller.pager else self.controller.hint(self.cursor.square)
        )

    def turn_page(self, by: int) -> Response:
        if self.controller.pager:
            self.cursor.go_with_page(self.controller.turn_page(by).square)
            self.cursor.clicked = None
        return None

    def suspend(self) -> None:
        self.shows_game = self._game.over

    def resume(self) -> None:
        self.shows_game = True

    def go_back(self) -> Response:
        return self.controller.cancel() or Go(Place.START)

    def review(self) -> Response:
        return self.controller.review(partial(Go, Place.REVIEW))

    def learn(self) -> Go:
        ending = self.controller.ending
        return Go(Place.LESSON if ending and ending.is_by_mistake else Place.COURSE)

    def figures(self) -> Response:
        return Go(Place.FIGURES) if self.controller.ending else Reply(NO_FIGURES_YET)

    def analyse(self) -> Reply:
        """After a loss, it is the position before the fatal move."""
        current, game = self.controller.current, self._game
        if game.state == "lost":
            game = game_after(current.record(), len(current.moves) - 1)
        return self.controller.analyse().then(
            Go(Place.ANALYSIS, game=game, cursor=self.cursor.square)
        )

    def write(self) -> Prompt:
        words = f"{self.controller.assist_warning} Write the board to file:".strip()
        return file_prompt(
            words, partial(self.controller.write, first=self.cursor.square, is_warned=True)
        )

    def share(self) -> Response:
        def copy_result(line: str) -> Reply:
            self.context.copy(line, parting=line)
            return Reply(f"{line}. This line {COPIED}")

        def copy(ending: Ending, challenge: str) -> Response:
            if self.controller.current.day:
                return ending.daily_result(self.controller.jobs, copy_result)
            self.context.copy(ending.game_id, parting=challenge)
            offer = f"Press {self.keys.label('share')} again to save a file for a race."
            ask = partial(
                file_prompt, "Write the game to file (like race.json):", ending.write_for_a_race
            )
            return Prompt(f"The game ID {COPIED} {offer}", again=ask, role=PLAIN)

        return self.controller.share(copy)

    def race(self) -> Response:
        return self.controller.review(self.controller.start_race)

    def turn_off_bonus(self) -> Reply:
        self.context.setup = self.context.setup._replace(bonus=False)
        return self.controller.turn_off_bonus()

    def _has_a_page(self) -> bool:
        return self.controller.pager is not None

    def _can_give_a_hint(self) -> bool:
        return self._has_a_page() or _is_in_play(self)

    _elsewhere: ClassVar[list[Bind[BoardScreen]]] = [
        Bind(
            "restart",
            "F2",
            "new game, without asking",
            lambda s: s.controller.new_game(at_once=True),
        ),
        ZOOM,
        Bind("settings", "v F5", "settings", going_to(Place.SETTINGS)),
        Bind(
            "past_games",
            "",
            "past games: review one, or race its ghost",
            going_to(Place.PAST_GAMES),
        ),
        Bind("progress", "", "your progress and statistics", going_to(Place.PROGRESS)),
    ]
    # In the order of the key bar and the menu.
    bindings: ClassVar[list[Bind[BoardScreen]]] = [
        *CURSOR_KEYS,
        caption_only("move", _in_play("move")),
        Bind(
            "reveal",
            "Space Enter",
            "reveal, or chord",
            lambda s: s.move("reveal"),
            _in_play("reveal"),
            _is_in_play,
        ),
        Bind(
            "flag", "f", "flag or unflag", lambda s: s.move("flag"), _in_play("flag"), _is_in_play
        ),
        Bind(
            "continue",
            "c",
            "play on after the bonus",
            lambda s: s.controller.play_on(),
            listed=lambda s: s._game.can_play_on,
        ),
        Bind(
            "no_bonus",
            "$",
            "turn the bonus square off",
            turn_off_bonus,
            when=lambda s: s.controller.offers_no_bonus,
        ),
        _afterwards("review", "r", "review this game", review),
        _afterwards("figures", "n", "this game's figures", figures),
        _afterwards("race_ghost", "", "race this game's ghost", race),
        _afterwards("share", "i", "copy the game ID or the daily result", share),
        Bind(
            "again",
            "a",
            "the same board again",
            lambda s: s.controller.again(),
            listed=_has_ended,
            is_assist=_has_ended,
        ),
        Bind(
            "hint",
            "t",
            "a hint, or its next page",
            hint,
            _in_play("hint"),
            _can_give_a_hint,
            is_assist=_is_in_play,
        ),
        Bind(
            "page_before",
            "b Backspace",
            "the page before",
            lambda s: s.turn_page(-1),
            when=_has_a_page,
        ),
        _assist("odds", "o", "show the odds", lambda s: s.controller.switch_odds(), "odds"),
        _assist(
            "mines",
            "m",
            "show the mines",
            lambda s: s.controller.switch_mines(s.cursor.square),
            "mines",
        ),
        Bind(
            "undo",
            "u",
            "take back a move",
            lambda s: s.controller.undo(),
            is_assist=lambda s: s._game.state != "ready",
        ),
        _assist("analyse", "y", "open this position on the analysis board", analyse),
        _assist("write", "w", "write the board to a file", write),
        BY_LETTERS,
        Bind("pause", "p", "pause", suspend, when=_is_in_play),
        Bind("new", "s", "new game", lambda s: s.controller.new_game(), _in_play("new")),
        *_elsewhere,
        Bind("learn", "e", "learn and practise", learn),
        *ways_out("", "quit", "close a hint, or go to the start screen"),
        GO_TO,
    ]
    _while_paused: ClassVar[list[Bind[BoardScreen]]] = [
        Bind("pause", "p", "resume", resume, "resume"),
        Bind("continue", "c", "", resume),
        Bind("back", "Esc", "", resume),
        Bind("new", "s", "new game", lambda s: s.controller.new_game(), "new"),
        *_elsewhere,
        *ways_out("", "quit", ""),
    ]

    def bindings_now(self) -> Bindings:
        return self.bindings if self.shows_game else self._while_paused

    # What it shows

    def key_bar(self) -> list[KeyHint]:
        """An ending has this one short list. The rest is in the menu."""
        controller, ending = self.controller, self.controller.ending
        if ending is None or self.context.prompt:
            return super().key_bar()
        steps = ending.next_steps(controller.is_for_the_course, controller.offers_no_bonus)
        paging = paging_keys(ending.pager, self.keys) if ending.pager else []
        hints = [self.keys.hint(*step) for step in (steps | {"quit": "quit"}).items()]
        return [*hints[: _MOST_KEYS_AT_AN_ENDING - 1 - len(paging)], self.keys.hint("help", "menu")]

    def draw(self, frame: Frame) -> None:
        controller, ending, layout = self.controller, self.controller.ending, self._game.layout
        placement = self.context.place(self._game.grid, controller.shows_odds)
        tile_for, instead = self._tiles(), self._interruption(placement.words.width)
        is_hidden = self.context.preferences.clock == "hidden"
        clock = "" if is_hidden else clock_text(controller.current.seconds)
        header, tag = (
            [] if ending else _header(controller.current, clock),
            Span(controller.tag, "warning"),
        )
        if controller.race and not ending:  # the bars take the line over the panel too
            right = placement.words.right if placement.beside else placement.header.right
            box = placement.header._replace(width=right - placement.header.left)
            header = _race_header(controller.current, controller.race, clock, tag, box.width)
            placement, tag = placement._replace(header=box), Span("")
        scene = Scene(
            header=header,
            tag=tag,
            tile_for=tile_for if self.shows_game else None,
            words=instead or self._notes(placement),
            explanation=None if instead else self._explanation(),
            messages=[] if instead else self._messages(),
            special=self._special_tiles(tile_for),
            in_view=[layout.bonus] if ending and layout and layout.bonus is not None else [],
            status=[] if instead or ending else self._status(placement.size),
        )
        self.draw_scene(frame, placement, scene)
        if ending:
            box = placement.header
            frame.put(
                box.top,
                box.left,
                _banner(ending, "" if placement.beside else tag.text, box.width),
                _role_of(ending),
                "restart",
            )

    def _tiles(self) -> Look:
        controller, game, shown = self.controller, self._game, self.controller.current.mines_shown
        clue_tile = partial(own_tile, game.grid, game.marks, self.context.preferences.mark_clues)
        solution = controller.solution
        # Past its first page, a verdict argues from what the player could see.
        as_it_was = controller.pager is not None and controller.pager.is_past_the_first

        def at_an_ending(index: int) -> Tile:
            mark = game.look(index, shown)
            if as_it_was and mark != "X":
                mark = self.mark_of(index)
            return mark, "cleared" if game.cleared and mark == "F" else ROLES[mark]

        def in_play(index: int) -> Tile:
            mark = game.look(index, shown)
            if solution and mark in "-F":
                return odds_tile(solution, mark, index)
            return clue_tile(index) if "1" <= mark <= "8" else (mark, ROLES[mark])

        return at_an_ending if controller.ending else in_play

    def _special_tiles(self, tile_for: Look) -> dict[int, Tile]:
        controller, geometry = self.controller, self.cursor.geometry
        tiles = pressed_tiles(self.context.gestures.pending, geometry, self.mark_of)
        tiles = self.letter_tiles() | tiles
        if (start := controller.current.start_square) is not None:
            tiles.setdefault(start, ("o", "start"))
        if controller.ending and self._wave_began is not None:
            wave = _wave_squares(geometry, self.cursor.square, controller.now() - self._wave_began)
            tiles |= {square: (tile_for(square)[0], _role_of(controller.ending)) for square in wave}
        return tiles

    def _interruption(self, width: int) -> list[Paragraph]:
        """Words that take the place of all others."""
        back, message = self.keys.label("back"), self.context.message
        if prompt := self.context.prompt:
            return prompt.paragraphs(width)
        if not self.shows_game:
            return [[Span("The clock is stopped.")], [message]]
        if self.controller.dealing:
            return [[Span(f"{DEALING} {back} cancels.", "title")]]
        if self.controller.current.protected and self._refusal:
            return [[Span(f"{self._refusal} {back} goes to the start screen.", "warning")]]
        return [[message]] if self.controller.ending and message.text else []

    def _notes(self, placement: Placement) -> list[Paragraph]:
        controller, current = self.controller, self.controller.current
        start = "" if current.start_square is None else " Reveal the marked square to start."
        challenge = [Span(controller.challenge_note + start)]
        if (ending := controller.ending) is None:
            return [challenge, [Span(controller.course_note)]]
        if ending.pager and ending.pager.number > 1:
            return []
        first = ending.bonus_note or controller.course_note
        notes: list[Paragraph] = [
            [Span(first, "good")],
            [Span("\n".join(map(unbroken, ending.figures)))],
            [Span(unbroken(ending.today), "faint")],
            [Span("" if current.day else ending.time_note, "title" if current.ghost else "faint")],
            challenge,
        ]
        about_the_mark = [Span(ending.bonus_mark_note, "faint")]
        for wording in ([*notes, about_the_mark], notes):
            if placement.has_room_for(wording):
                # Under a board, a verdict leaves them a line or two.
                return wording if placement.beside or ending.won else [run_together(wording)]
        # The screen of figures has the rest.
        return [[Span(first or (ending.time_note if current.ghost else ending.daily_note))]]

    def _messages(self) -> list[Paragraph]:
        jobs = self.controller.jobs
        # An ending is whole without the fewest clicks, so nobody is told to wait for them.
        is_working = jobs.command_waits or (jobs.pending and not self._game.cleared)
        forewarning = Span(self.controller.forewarning, "warning")
        return [[self.context.message], [forewarning], [working_span(is_working)]]

    def _explanation(self) -> Explanation | None:
        if (pager := self.controller.pager) is None:
            return None
        keys, page, square = self.keys, pager.page, self.cursor.square
        if self.controller.ending:
            offers = paging_keys(pager, keys, "more" if pager.number > 1 else "why")
            return Explanation(
                pager, [Span(capital(page.title), "title")], offers, is_a_verdict=True
            )
        is_the_answer = not pager.has_more and page.cursor == square and self.mark_of(square) == "-"
        offers = [keys.hint("reveal", "reveal it")] if is_the_answer else []
        offers += [*paging_keys(pager, keys), keys.hint("back", "close")]
        return Explanation(pager, hint_title(pager), offers)

    def _status(self, size: TileSize) -> Status:
        controller, square = self.controller, self.cursor.square
        if controller.solution:
            return odds_status(controller.solution, square, size)
        where = Span(self._game.grid.name(square).capitalize(), "faint")
        if controller.odds_on and controller.current.protected:
            note = Span("\nOdds are on. The first reveal is safe.")
            return [[[where, note]], [[note]]]
        return [[[where]]]


def _header(current: RunningGame, clock: str) -> list[Span]:
    setup, level = current.setup, level_of(*current.setup.size)
    title = level.title() if level else f"{setup.rows}x{setup.columns}"
    if setup.no_guess:
        title += " no-guess" if setup.difficulty == "normal" else f" {setup.difficulty}"
    return [
        Span(f"Mines {current.game.mines_left:<2}", "counter"),
        Span("Daily" if current.day else title, "faint"),
        Span(f"Time {clock}" if clock else " ", "title"),
    ]


def _role_of(ending: Ending) -> str:
    if ending.is_by_the_bonus:
        return "bonus"
    return "best" if ending.new_best else "win" if ending.won else "loss"


def _banner(ending: Ending, tag: str, width: int) -> str:
    """Short of room, the time gives way to the tag."""
    news = "You win!" if ending.won else "You lose"
    if ending.is_by_the_bonus:
        news = "You win by the bonus!"
    news = f"{news} {ending.rank}".strip()
    for gap in ("   ", " "):
        if len(text := gap.join(filter(None, [news, ending.time, tag]))) <= width:
            return text.center(width)
    return f"{news} {tag or ending.time}".center(width)


def _race_header(current: RunningGame, race: Race, clock: str, tag: Span, width: int) -> list[Span]:
    """The time to beat, and a bar each of the 3BV that is solved."""
    ghost, is_roomy = race.ghost, width >= _ROOMY_RACE + len(tag.text)
    to_beat = f"{ghost.seconds:.{2 if is_roomy else 1}f}"
    if ghost.cleared:
        clock = f"{clock}, beat {to_beat} s".lstrip(", ") if is_roomy else f"{clock}/{to_beat}"
    mines = f"{current.game.mines_left:<2}"
    ends = [Span(f"Mines {mines}" if is_roomy else mines, "counter"), Span(clock, "title")]
    tags = [tag] if tag.text else []
    names = ("Ghost ", "You ") if is_roomy else ("G", "Y")
    spare = width - length_of([*ends, *tags]) - len("".join(names)) - 3 - len(tags)
    cells = min(max(spare // 2, 0), _LONGEST_RACE_BAR)

    def bar(name: str, done: int, role: str) -> Span:
        blocks = BAR_BLOCK * (min(done, race.total) * cells // race.total)
        return Span(name + blocks.ljust(cells, "."), role)

    bars = bar(names[0], race.by_ghost, "note"), bar(names[1], race.by_player, "good")
    return [ends[0], *tags, *bars, ends[1]]


def _wave_squares(geometry: Geometry, centre: int, seconds: float) -> list[int]:
    """The squares in view that the ring from `centre` is passing after so long."""
    grid, rows, columns = geometry.grid, geometry.rows, geometry.columns
    in_view = [row * grid.columns + column for row in rows for column in columns]
    reach = {square: grid.distance(square, centre) ** 0.5 for square in in_view}
    radius = seconds / _WAVE_SECONDS * (max(reach.values(), default=0) + _WAVE_WIDTH)
    return [square for square in in_view if 0 < radius - reach[square] <= _WAVE_WIDTH]
