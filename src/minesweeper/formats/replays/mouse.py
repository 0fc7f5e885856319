"""From a recording's mouse events to its moves and its wasted clicks."""

from minesweeper.formats.replays.recording import ButtonChange, Recording
from minesweeper.rules.game import Game
from minesweeper.rules.layout import FLAG, HIDDEN
from minesweeper.rules.record import MOST_SECONDS, Move, Origin, Outcome, Record, Wasted, record_of

# Each is well over an hour of play. They bound the time that any file takes.
MOST_EVENTS = 300_000
MOST_BUTTON_EVENTS = 60_000

_MIDDLE = (ButtonChange.MIDDLE_UP, ButtonChange.MIDDLE_CHANGES)


def record_from_recording(recording: Recording) -> Record:
    """Raises ValueError. A game that the recording leaves unfinished is abandoned."""
    layout = recording.layout
    if len(layout.mines) == layout.grid.size:
        raise ValueError("every square is a mine")
    if recording.square_pixels < 1:
        raise ValueError(f"its squares are {recording.square_pixels} pixels wide")
    player = _Player(recording)
    player.play()
    if player.seconds > MOST_SECONDS:
        raise ValueError(f"it lasts more than {MOST_SECONDS:.0f} seconds")
    record = record_of(layout)._replace(
        origin=Origin.REPLAY,
        moves=tuple(player.moves),
        seconds=player.seconds,
        wasted=tuple(player.wasted),
        unclicked=frozenset(player.unclicked),
        played_at=recording.played_at,
    )
    if player.game.over:
        return record.with_outcome_of(player.game)
    return record._replace(outcome=Outcome.ABANDONED)


class _Buttons:
    """What is held, and so what a press or a release means: 'reveal', 'chord', 'mark' or None."""

    def __init__(self) -> None:
        self.left = self.right = self.middle = self.shift = False
        self.spent = False  # the left button has chorded, so its release reveals nothing

    def meaning(self, change: ButtonChange) -> str | None:
        match self._plain(change):
            case ButtonChange.LEFT_DOWN | ButtonChange.SHIFT_LEFT_DOWN:
                self.left, self.spent = True, False
                self.shift = change is ButtonChange.SHIFT_LEFT_DOWN
                self.right = self.right or change is ButtonChange.SECOND_DOWN
            case ButtonChange.LEFT_UP if self.left:
                chords = self.right or self.shift
                self.left = self.shift = False
                return "chord" if chords else None if self.spent else "reveal"
            case ButtonChange.RIGHT_DOWN:
                self.right = True
                return None if self.left else "mark"
            case ButtonChange.RIGHT_UP:
                chords = self.left and self.right
                self.right = False
                if chords:
                    self.shift, self.spent = False, True
                    return "chord"
            case ButtonChange.MIDDLE_DOWN:
                self.middle = True
            case ButtonChange.MIDDLE_UP:
                self.middle = False
                return "chord"
            case ButtonChange.EARLY_FLAG:
                return "mark"
        return None

    def _plain(self, change: ButtonChange) -> ButtonChange:
        """Some events leave it to the state of the buttons which press or release they are."""
        match change:
            case ButtonChange.SECOND_DOWN:
                return ButtonChange.RIGHT_DOWN if self.left else ButtonChange.LEFT_DOWN
            case ButtonChange.LEFT_CHANGES:
                return ButtonChange.LEFT_UP if self.left else ButtonChange.LEFT_DOWN
            case ButtonChange.RIGHT_CHANGES:
                return ButtonChange.RIGHT_UP if self.right else ButtonChange.RIGHT_DOWN
            case ButtonChange.MIDDLE_CHANGES:
                return ButtonChange.MIDDLE_UP if self.middle else ButtonChange.MIDDLE_DOWN
        return change


class _Player:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.game = Game.of(recording.layout)
        self.moves: list[Move] = []
        self.wasted: list[Wasted] = []
        self.unclicked: list[int] = []
        self._idle_mark: int | None = None  # the place in `wasted` of a right press that is held
        self._question_marks = recording.question_marks
        self._questioned: set[int] = set()
        self._now = float("-inf")  # in milliseconds; a file's times can step back, but not this
        self._began: float | None = None

    @property
    def seconds(self) -> float:
        return 0.0 if self._began is None else (self._now - self._began) / 1000

    def play(self) -> None:
        buttons = _Buttons()
        grid, pixels = self.game.grid, self.recording.square_pixels
        button_events = 0
        for count, (milliseconds, change, x, y) in enumerate(self.recording.events, 1):
            if count > MOST_EVENTS:
                raise ValueError(f"it has more than {MOST_EVENTS:,} events")
            if milliseconds > self._now:
                self._now = milliseconds
            if change is ButtonChange.NONE:
                continue
            button_events += 1
            if button_events > MOST_BUTTON_EVENTS:
                raise ValueError(f"it has more than {MOST_BUTTON_EVENTS:,} presses and releases")
            if change is ButtonChange.SWITCH_QUESTION_MARKS:
                self._question_marks = not self._question_marks
            was_right = buttons.right
            meaning = buttons.meaning(change)
            row, column = y // pixels, x // pixels
            is_on_board = 0 <= row < grid.rows and 0 <= column < grid.columns
            if meaning == "chord" and change not in _MIDDLE and self._idle_mark is not None:
                del self.wasted[self._idle_mark]  # it was only the first half of this chord
                self._idle_mark = None
            if was_right and not buttons.right:
                self._idle_mark = None
            if meaning:
                self._click(meaning, grid.index(row, column) if is_on_board else None)
                if self.game.over:
                    return

    def _click(self, meaning: str, index: int | None) -> None:
        kind, made = "flag" if meaning == "mark" else meaning, len(self.moves)
        if index is not None and self.game.is_revealed(index):
            # Our own reveal and flag act on a clue's neighbours, which theirs do not.
            if meaning == "chord" or (meaning == "reveal" and self.recording.left_click_chords):
                self._move(kind := "chord", index)
        elif index is not None and meaning == "reveal":
            self._move("reveal", index)
        elif index is not None and meaning == "mark":
            self._mark(index)
        if meaning == "mark":
            is_idle = index is None or self.game.is_revealed(index)
            self._idle_mark = len(self.wasted) if is_idle else None
        if len(self.moves) == made:
            square = None if index is None else self.game.grid.square(index)
            self.wasted.append(Wasted(made, self.seconds, kind, square))

    def _mark(self, index: int) -> None:
        """A question mark comes between a flag and a blank, and is otherwise a hidden square."""
        if index in self._questioned:
            self._questioned.remove(index)
            return
        if self._question_marks and self.game.marks[index] == FLAG:
            self._questioned.add(index)
        self._move("flag", index)

    def _move(self, kind: str, index: int) -> None:
        if not (targets := self.game.targets(kind, index)):
            return
        if kind == "reveal" and self._began is None:
            self._began = self._now
        if kind != "flag" and self.recording.openings_clear_flags:
            for flag in self._flags_in_the_way(targets):
                self.unclicked.append(len(self.moves))
                self._move("flag", flag)
        self.game.apply(kind, index)
        self.moves.append(Move(self.seconds, kind, *self.game.grid.square(index)))

    def _flags_in_the_way(self, targets: list[int]) -> list[int]:
        """Those on the squares that revealing the targets would uncover, if no flag stopped it."""
        layout, marks = self.recording.layout, self.game.marks
        if not layout.mines.isdisjoint(targets):
            return []
        unflagged = marks.replace(bytes([FLAG]), bytes([HIDDEN]))
        reached = [square for target in targets for square in layout.uncover(unflagged, target)]
        return [square for square in reached if marks[square] == FLAG]
