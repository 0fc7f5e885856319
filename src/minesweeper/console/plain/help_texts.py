"""What plain play says about its commands. The spoken texts have no layout and no symbols."""

from minesweeper.play.pager import Pager

WELCOME = "Type learn for the course, which begins with the rules. Help says more."
SAVED_GAME = "You have an unfinished game. Type resume to go on with it."
FIRST_HELP = """\
A size is rows by columns, like 9 by 9, or a level: beginner, intermediate or expert.
Then comes the number of mines. Enter alone takes the usual answer.
Learn opens the course, which begins with the rules. Daily plays the board of the day.
Stats gives your statistics, and quit leaves. In a game, help lists its commands."""
PAUSED = "The clock is stopped until your next line."
SETS_NO_TIME = "This game sets no best time, because its clock has stopped with the board in view."

KEYS = "ROW COL reveals, F ROW COL flags, M shows the mines, S starts anew, Q quits, ? helps."
HELP = """\
Reveal every square that is not a mine. A number tells how many mines touch its square.
One hidden bonus square may win at once. Rows and columns count from 0.
  ROW COL       reveal a square; on a clue with its flags set, reveal the rest around it
  F ROW COL     flag a square, or take the flag off
  M             show or hide the mines (x) and the bonus square ($)
  O             show or hide the odds of a mine on each square
  T             a hint; ask again for more of it. After a loss, more of the verdict
  B             the page before
  U             take back the last move
  W FILE        write the board to a file
  C             play on after a bonus win
  R             review the game that has just ended
  A             after an ending, play the same board again
  I             print the ID of the game that has just ended, to race a friend
  N             the figures of the game that has just ended, and what they mean
  S             start a new game
  pause         stop the clock until your next line; the game then sets no best time
  learn         the course; daily plays the board of the day, stats gives your statistics
  Q             quit; --resume continues a running game
  look ROW COL  say a square and its neighbours
  row N         read a row; column N reads a column
  clues         list the nearest unfinished clues; clues all lists every one
  odds ROW COL  give the odds of a mine on one square
An empty line prints the board again."""

SPOKEN_KEYS = (
    "Type a row and a column, counted from 0, to reveal a square. "
    "Type clues to hear the clues, or help for every command."
)
SPOKEN_HELP = """\
Reveal every square that is not a mine. A clue tells how many mines touch its square.
One hidden bonus square may win at once. Rows and columns count from 0, from the top left.
To reveal a square, type its row, a space and its column.
The same on a clue that has all its flags reveals the rest around it.
F, then a row and a column, sets a flag or takes it off.
Clues lists the unfinished clues nearest to your last move or look. Clues all lists every one.
Look, then a row and a column, says a square and its neighbours.
Row or column, then a number, reads that line.
Status, or an empty line, says what is left and the time.
Hint gives a hint, and more of it each time. Before goes back a page. Undo takes back a move.
Odds, then a row and a column, gives the odds of a mine there.
Odds alone, or mines, adds those to what is read out, until you type it again.
Write, then a file name, saves the board.
After an ending, review grades your moves, and again plays the same board from the start.
Figures gives your speed and efficiency. ID gives the game ID of that board, to race a friend.
Continue plays on after a bonus win.
Pause stops the clock until your next line, and the game then sets no best time.
Learn opens the course. Daily plays the board of the day. Stats gives your statistics.
New starts a new game. Quit leaves, and keeps a running game to resume."""


def paging(pager: Pager, spoken: bool) -> str:
    """What follows a page of an explanation."""
    if pager.count == 1:
        return ""
    more, before = ("hint", "before") if spoken else ("T", "B")
    offers = [f"{more} for more"] if pager.has_more else []
    offers += [f"{before} for the page before"] if pager.number > 1 else []
    page = f"Page {pager.number} of {pager.count}"
    return f"{page}. Type {', or '.join(offers)}." if spoken else f"({page}: {', '.join(offers)})"


def next_steps(can_play_on: bool, spoken: bool) -> str:
    """After an ending. A screen reader takes a lone A for the article, so it is given words."""
    if spoken:
        play_on = "continue to play on without the bonus, " if can_play_on else ""
        return f"Type {play_on}new for a new game, again for this board, review, or quit."
    play_on = "C plays on without the bonus, " if can_play_on else ""
    return f"{play_on}S starts a new game, A this one again, R reviews it, I gives its ID, Q quits."
