"""Guesses side by side: the table of their figures, and why the best is the best."""

from collections.abc import Sequence

from minesweeper.coach.explaining.pages import GuessTable, HintPage
from minesweeper.coach.explaining.phrases import Phrase, lettered, listed, page_of, say
from minesweeper.formats.drawing import chance_texts
from minesweeper.formats.text import capital
from minesweeper.rules.grid import Grid
from minesweeper.rules.position import Position
from minesweeper.rules.words import plural
from minesweeper.solver.guessing.weighing import MOST_RIVALS, ClueChance, GuessEvaluator, Weight

_HEADS = {"survives": "survives", "leads_on": "leads on", "wins": "wins"}


def guess_table(weights: Sequence[Weight], most_columns: int = len(_HEADS)) -> GuessTable:
    """A figure that is not known for every square is left out."""
    columns = {
        head: chance_texts(figures)
        for name, head in list(_HEADS.items())[:most_columns]
        if None not in (figures := [getattr(weight, name) for weight in weights])
    }
    squares = [weight.square for weight in weights]
    return GuessTable(tuple(columns), tuple(zip(squares, zip(*columns.values()))))


def table_text(grid: Grid, table: GuessTable) -> str:
    """A line for each square."""
    return "\n".join(
        f"{capital(grid.name(square))} {', '.join(map(' '.join, zip(table.heads, figures)))}."
        for square, figures in table.rows
    )


def what_follows(outcome: ClueChance) -> str:
    if outcome.safe_after:
        return plural(outcome.safe_after, "safe square")
    return "a win" if outcome.ends_game else "another guess"


def guesses_page(
    position: Position,
    evaluator: GuessEvaluator,
    opening: Phrase = "",
    played: int | None = None,
) -> HintPage:
    """The best guess, its rivals and the square that was played."""
    weights = list(evaluator.guesses)
    if played is not None and played not in [weight.square for weight in weights]:
        # It takes the place of its equal, or else of the least rival but the safest.
        own, (best, *rivals) = evaluator.weigh(played), weights
        rivals = [rival for rival in rivals if rival.figures != own.figures]
        if len(rivals) == MOST_RIVALS:
            safest = max(rivals, key=lambda rival: rival.survives)
            rivals.remove([rival for rival in rivals if rival is not safest][-1])
        weights = [best, own, *rivals]
    pointers = lettered(*[("spoken of", [weight.square]) for weight in weights])
    paragraphs = [opening, why_best(evaluator, weights), _teaching_nothing(weights)]
    page = page_of(position, paragraphs, pointers, "a guess", weights[0].square)
    return with_table(position.grid, page, guess_table(weights))


def with_table(grid: Grid, page: HintPage, table: GuessTable) -> HintPage:
    return page._replace(text=f"{page.text}\n{table_text(grid, table)}", table=table)


def why_best(evaluator: GuessEvaluator, weights: Sequence[Weight]) -> Phrase:
    """One sentence that the table bears out. The best guess is its first row."""
    best, table = weights[0], guess_table(weights)

    def ahead(name: str, one: Weight, other: Weight) -> bool:
        """By enough to show in the table."""
        if _HEADS[name] not in table.heads:
            return False
        shown = {square: row[table.heads.index(_HEADS[name])] for square, row in table.rows}
        is_higher: bool = getattr(one, name) > getattr(other, name)
        return is_higher and shown[one.square] != shown[other.square]

    safest = max(weights, key=lambda weight: weight.survives)
    liveliest = max(weights, key=lambda weight: weight.leads_on or 0)
    assert evaluator.advice is not None
    if evaluator.advice.method == "coin toss":
        return say("No clue can ever settle @, so it is best taken now.", best.square)
    if ahead("survives", safest, best):
        if evaluator.endgame and not ahead("wins", best, safest):
            return say("@ is safer, but wins no more often than @.", safest.square, best.square)
        why = "wins more often" if evaluator.endgame else "does better two guesses ahead"
        if not evaluator.endgame and ahead("leads_on", best, safest):
            why = "leads on more often"
        return say("@ is safer, but @ @.", safest.square, best.square, why)
    if evaluator.endgame:
        if ahead("leads_on", liveliest, best) and ahead("wins", best, liveliest):
            return say(
                "@ leads on more often, but @ wins more often.", liveliest.square, best.square
            )
        if equals := [each.square for each in weights[1:] if each.wins == best.wins]:
            return say(
                "No guess wins more often than @, though @ wins as often.", best.square, equals[0]
            )
        return say("No guess wins more often than @.", best.square)
    if ahead("leads_on", liveliest, best):
        is_safer = ahead("survives", best, liveliest)
        why = "is safer" if is_safer else "does better two guesses ahead"
        return say("@ leads on more often, but @ @.", liveliest.square, best.square, why)
    is_close = safest.survives > best.survives or (liveliest.leads_on or 0) > (best.leads_on or 0)
    safer = "noticeably safer" if is_close else "safer"
    if len(weights) == 1:
        return say("No guess is safer than @.", best.square)
    return say("No other guess is @ than @, or likelier to lead on.", safer, best.square)


def _teaching_nothing(weights: Sequence[Weight]) -> Phrase:
    squares = [weight.square for weight in weights if weight.teaches_nothing]
    if len(squares) == len(weights) > 1:
        return "None can teach anything."
    return say("@ can teach nothing.", listed(squares)) if squares else ""
