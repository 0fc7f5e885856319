"""The board screen: it turns keys and clicks into commands."""

from collections.abc import Callable
from functools import partial

from minesweeper.play import stakes, wording
from minesweeper.play.commands import Reply
from minesweeper.play.reports.ending import ending_of
from minesweeper.play.rivals.sharing import challenge, rival_note, shared_text, write_for_a_race
from minesweeper.play.tasks import POLL
from minesweeper.rules.game import MOVE_KINDS, Game
from minesweeper.rules.playback import make_moves
from minesweeper.tui.drawing.frame import PLAIN, Frame, Span
from minesweeper.tui.pages import cut_to_fit
from minesweeper.tui.screens.board.state import BoardState
from minesweeper.tui.screens.board.view import draw_game
from minesweeper.tui.screens.board.wave import FRAME_SECONDS, WAVE_SECONDS
from minesweeper.tui.screens.context import COPIED, Context
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.scene.cursor import MOVEMENTS, Cursor
from minesweeper.tui.screens.scene.prompt import file_prompt, square_prompt
from minesweeper.tui.screens.screen import IDLE, PAGE_TURNS, Screen
from minesweeper.tui.terminal.events import Gesture

_GHOST_TICK = 0.25  # seconds between frames, so that its bar keeps moving


class BoardScreen(Screen):
    name = "board"

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self.commands = context.commands
        self.state = self._new_state()
        self._was_behind = False

    @property
    def shows_game(self) -> bool:
        return not self.state.paused

    @property
    def takes_text(self) -> bool:
        return self.state.prompt is not None and not self.state.prompt.yes_or_no

    @property
    def showing(self) -> object:
        return self.confirming, self.state, self.state.ending is None, self.state.paused

    def has_clue_at(self, y: int, x: int) -> bool:
        return self.state.cursor.has_clue_at(y, x, self.state.mark_of)

    def arrive(self, route: Go) -> None:
        if self.state.in_hand is not self.commands.in_hand:
            self.state = self._new_state()
        self.state.paused = False
        if route.cursor is not None:
            self.state.cursor.square = route.cursor

    def suspend(self) -> None:
        self.state.paused = not self.state.in_hand.game.over

    def key(self, key: str) -> Go | None:
        state, prompt = self.state, self.state.prompt
        state.wave_began = None
        if prompt is None or (prompt.yes_or_no and self.keys.action(key) == "quit"):
            return super().key(key)
        state.prompt = prompt.key(key)
        return None

    def paste(self, text: str) -> None:
        if self.state.prompt:
            self.state.prompt.paste(text)

    def gesture(self, gesture: Gesture) -> None:
        state = self.state
        if not (state.prompt or state.paused) and state.cursor.point_at(gesture.y, gesture.x):
            self.act(gesture.kind)

    def act(self, action: str) -> Go | None:
        state, commands = self.state, self.commands
        loss, pager = commands.loss, commands.pager
        if action == "zoom":
            self.context.zoom(state.in_hand.game.grid)
            return None
        confirming, self.confirming = self.confirming, None
        state.message, state.wave_began = Span(""), None
        if state.paused and action not in ("new", "restart", "settings"):
            state.paused = action not in ("pause", "back", "continue")
        elif action in MOVEMENTS:
            if not state.cursor.move(action, state.mark_of, self.context.preferences.wrap):
                state.message = Span("No hidden square is beside a clue.")
        elif action == "flag" and (
            refusal := self.context.why_no_flag(state.mark_of(state.cursor.square))
        ):
            self._show(commands.waste(action, state.cursor.square, refusal))
        elif action == "pause":
            self.suspend()
        elif action in MOVE_KINDS and pager and state.cursor.come_into_view():
            pass
        elif action in PAGE_TURNS and pager:
            state.cursor.go_with_page(commands.turn_page(PAGE_TURNS[action]).square)
            state.cursor.clicked = None
        elif action == "back" and loss and pager and pager.number > 1:
            pager.turn(-pager.count)
        elif action == "back" and commands.dealing:
            self._show(commands.cancel_deal())
        elif action == "back" and (confirming or commands.advisor.hinting):
            commands.advisor.drop_hint()
        elif action == "back":
            return Go(Place.START)
        elif action == "analyse":
            return self._analyse(confirming)
        elif action == "figures" and state.ending:
            return Go(Place.FIGURES)
        elif action == "share" and confirming == action:
            self._ask_for_race_file()
        elif action == "settings":
            return Go(Place.SETTINGS)
        elif action == "learn":
            return Go(Place.LESSON if loss and loss.by_mistake else Place.COURSE)
        elif action == "review" and (record := commands.review()):
            return Go(Place.REVIEW, record)
        elif command := self._commands().get(action):
            self._show(self.confirm(command() or Reply(), action, confirming))
        return None

    def _commands(self) -> dict[str, Callable[[], Reply | None]]:
        commands, cursor = self.commands, self.state.cursor.square
        return {
            **{kind: partial(commands.move, kind, cursor) for kind in MOVE_KINDS},
            "go_to": self._ask_for_square,
            "new": commands.new,
            "restart": partial(commands.new, at_once=True),
            "again": commands.again,
            "share": self._share,
            "mines": partial(commands.mines, cursor),
            "odds": commands.odds,
            "hint": partial(commands.hint, cursor),
            "undo": commands.undo,
            "write": self._ask_for_file,
            "figures": lambda: Reply(wording.NO_FIGURES_YET),
            "continue": commands.play_on,
            "review": lambda: Reply(wording.NO_REVIEW_YET),
        }

    def update(self) -> float:
        if self.state.paused:
            return IDLE
        was_explaining = self.commands.pager
        self._show(self.commands.update())
        if pager := self.commands.pager:
            placement = self.context.place(self.state.in_hand.game.grid, self.commands.shows_odds)
            cut_to_fit(pager, self.state.in_hand.game.grid, placement)
            if pager is not was_explaining:
                self.state.cursor.go_with_page(None)
        state, in_hand, keeper = self.state, self.state.in_hand, self.context.keeper
        if state.stage != in_hand.game.state:
            self._enter_stage()
        elif state.ending and self._was_behind != keeper.history.is_behind:
            state.ending = ending_of(keeper)  # a time counts once it is saved
        self._was_behind = keeper.history.is_behind
        if state.progress:
            state.solved = state.progress.solved()
        if state.wave_began is not None and keeper.now() - state.wave_began < WAVE_SECONDS:
            return FRAME_SECONDS
        state.wave_began = None
        if self.commands.working:
            return POLL
        tick = _GHOST_TICK if in_hand.ghost else 1
        return tick + 0.001 - in_hand.seconds % tick if in_hand.ticking else IDLE

    def draw(self, frame: Frame) -> None:
        self.state.cursor.geometry = draw_game(frame, self.state, self.context, self.keys)

    def _new_state(self) -> BoardState:
        in_hand = self.commands.in_hand
        return BoardState(in_hand, Cursor(in_hand.game.grid, in_hand.resting_square))

    def _enter_stage(self) -> None:
        """What is worked out once, when the game is ready, begins or ends."""
        state, in_hand, keeper = self.state, self.state.in_hand, self.context.keeper
        if in_hand.game.over and state.stage and self.context.preferences.animations:
            state.wave_began = keeper.now()
        state.stage, state.rival_note = in_hand.game.state, ""
        state.ending = ending_of(keeper) if in_hand.game.over else None
        self._note_the_day()

    def _note_the_day(self) -> None:
        state, keeper = self.state, self.context.keeper
        if state.in_hand.game.state != "running":
            state.rival_note = rival_note(keeper)

    def _show(self, reply: Reply | None) -> None:
        if reply is None:
            return
        if self.state.in_hand is not self.commands.in_hand:  # on a board of the same size
            self.state = BoardState(self.commands.in_hand, self.state.cursor)
            self.state.cursor.clicked = None
            if (start := self.state.in_hand.start_square) is not None:
                self.state.cursor.square = start
        if reply.square is not None:
            self.state.cursor.square = reply.square
        if reply.failed:
            self.state.refusal = reply.text
        elif reply.text:
            self._note_the_day()  # a first try may have turned out to be practice
            self.state.message = Span(reply.text, "warning" if reply.question else PLAIN)

    def _share(self) -> Reply:
        context = self.context
        if (record := self.commands.review()) is None:
            return Reply(wording.NO_ID_YET)
        context.keeper.history.catch_up()  # the game gets its ID by being saved
        text = shared_text(context.keeper, record)
        parting = text if record.day else f"{challenge(record, context.keeper.saver.id)}\n{text}"
        context.copy(text, parting)
        what = f"{text}. This line" if record.day else "The game ID"
        copied = f"{what} {COPIED}"
        if record.day:
            return Reply(copied)
        self.confirming = "share"
        return Reply(f"{copied} {self.keys.label('share')} again writes a file to race your ghost.")

    def _ask_for_race_file(self) -> None:
        record = self.state.in_hand.record()
        question = "Write the game to file (like race.json):"
        self.state.prompt = file_prompt(question, partial(write_for_a_race, record), self._show)

    def _ask_for_square(self) -> None:
        self.state.prompt = square_prompt(self.state.cursor)

    def _ask_for_file(self) -> None:
        def write(name: str) -> Reply:
            reply = self.commands.write(name, self.state.cursor.square)
            return reply.question.go_ahead() if reply.question else reply  # the prompt has warned

        question = f"{stakes.of_an_assist(self.context.keeper)} Write the board to file:"
        self.state.prompt = file_prompt(question.strip(), write, self._show)

    def _analyse(self, asked: str | None) -> Go | None:
        """After a loss, it is the position before the fatal move."""
        from minesweeper.play.analysis.draft import draft_of

        self._show(reply := self.confirm(self.commands.analyse(), "analyse", asked))
        if reply.question:
            return None
        in_hand = self.state.in_hand
        game = in_hand.game
        if game.state == "lost" and game.layout:
            game = make_moves(Game.of(game.layout), in_hand.moves[:-1], play_on=True)
        return Go(
            Place.ANALYSIS,
            draft=draft_of(game),
            cursor=self.state.cursor.square,
            coming_from=self.name,
        )
