"""An ending as an event: its banner, its figures, and the wave that crosses the board."""

from minesweeper.formats.text import clock_text
from minesweeper.play import wording
from minesweeper.play.game_in_hand import GameInHand
from minesweeper.play.keeper import Keeper
from minesweeper.rules.grid import Grid
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.geometry import Box, Geometry
from minesweeper.tui.drawing.words import Paragraph, Span, unbroken

FRAME_SECONDS = 0.03
_WAVE_SECONDS = 0.7
_WAVE_WIDTH = 2.5  # squares


class Ending:
    def __init__(self, keeper: Keeper, in_hand: GameInHand, animated: bool) -> None:
        self._keeper, self._play = keeper, in_hand
        self._began = keeper.now() if animated else None
        self._measures = wording.measures(in_hand.game, in_hand.seconds, len(in_hand.moves))
        self.page = 0  # of the verdict

    @property
    def role(self) -> str:
        if self._play.game.state == "lost":
            return "loss"
        return "best" if wording.is_new_best(self._keeper) else "win"

    @property
    def waving(self) -> bool:
        return self._began is not None and self._keeper.now() - self._began < _WAVE_SECONDS

    def cut_short(self) -> None:
        self._began = None

    def wave(self, geometry: Geometry, centre: int) -> list[int]:
        """The squares in view that the ring from `centre` is passing now."""
        if self._began is None or not self.waving:
            return []
        grid, rows, columns = geometry.grid, geometry.rows, geometry.columns
        in_view = [row * grid.columns + column for row in rows for column in columns]
        reach = {square: _apart(grid, square, centre) for square in in_view}
        progress = (self._keeper.now() - self._began) / _WAVE_SECONDS
        radius = progress * (max(reach.values(), default=0) + _WAVE_WIDTH)
        return [square for square in in_view if 0 < radius - reach[square] <= _WAVE_WIDTH]

    def draw_banner(self, frame: Frame, box: Box) -> None:
        role, seconds = self.role, self._play.seconds
        news = {"loss": "You lose", "win": "You win!", "best": f"You win! {wording.NEW_BEST}"}[role]
        time = clock_text(seconds) if role == "loss" else f"{seconds:.3f} s"
        gap = "   " if len(news) + len(time) + 3 <= box.width else " "
        frame.put(box.top, box.left, f"{news}{gap}{time}".center(box.width), role)

    def words(self) -> list[Paragraph]:
        """All but a loss's verdict."""
        game = self._play.game
        words: list[Paragraph] = [[Span(wording.bonus_note(game), "good")]]
        if game.cleared:
            words.append([Span("\n".join(map(unbroken, self._measures)))])
        if not self._play.day:
            note = wording.time_note(self._keeper).removeprefix(wording.NEW_BEST).strip()
            words.append([Span(note, "faint")])
        return words


def _apart(grid: Grid, square: int, other: int) -> float:
    return float(grid.distance(square, other) ** 0.5)
