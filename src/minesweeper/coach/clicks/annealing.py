"""Choosing the chords by simulated annealing: each step adds one, drops one, or slides one along.

A set of chords is an integer with a bit for each.
"""

from collections import defaultdict
from math import exp
from random import Random

from minesweeper.coach.clicks.chords import Chord
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.grid import Grid

_HOTTEST, _COLDEST = 0.3, 0.17  # in clicks; the best of ten tried on the reference Expert boards
_STAGES = 20
_MOST_ALLOWED = 2  # clicks that one step may cost
_NONE = -1  # of the chords
_SLIDE = 0.7  # how often a neighbour's chord is moved to a clue, rather than one added there


class Annealer:
    def __init__(self, grid: Grid, chords: list[Chord], settled: set[int]) -> None:
        """`settled` has the mines and lone clues that chords elsewhere on the board see to."""
        self._chords = chords
        place_of = {chord.square: place for place, chord in enumerate(chords)}
        on_edge: dict[int, int] = defaultdict(int)
        for place, chord in enumerate(chords):
            for opening in chord.openings:
                on_edge[opening] |= 1 << place
        # An item is a flag, which costs a click once any chord needs it, or a lone clue or an
        # opening, which saves one. Items are numbered as squares are, and openings below 0.
        self._prices: list[dict[int, int]] = []
        self._users: dict[int, list[int]] = defaultdict(list)
        self._near: list[list[int]] = []
        self._joined: list[int] = []  # for each, the chords that it uncovers
        for place, (square, flags, lone, openings) in enumerate(chords):
            prices = {mine: 1 for mine in flags if mine not in settled}
            prices |= {clue: -1 for clue in lone if clue not in settled}
            near = [
                place_of[square + step] for step in grid.steps[square] if square + step in place_of
            ]
            joined = sum([1 << other for other in near])
            for opening in openings:
                prices[~opening] = -1
                joined |= on_edge[opening]
            for item in prices:
                self._users[item].append(place)
            self._prices.append(prices)
            self._near.append(near or [place])
            self._joined.append(joined & ~(1 << place))
        self._uses = dict.fromkeys(self._users, 0)  # by the chosen chords
        # What each would add if it began a run: itself, a reveal, and its items not yet in use.
        self._costs = [2 + sum(prices.values()) for prices in self._prices]

    def choose(self, steps_each: int, random: Random) -> list[Chord]:
        """The best set that is seen."""
        self._chosen = self._best = self._clicks = self._fewest = 0
        for stage in range(_STAGES):
            stop_if_cancelled()
            heat = _HOTTEST + (_COLDEST - _HOTTEST) * stage / _STAGES
            # Rounded, since the last digit of exp may differ between machines.
            self._wander(
                steps_each * len(self._chords) // _STAGES, round(exp(-1 / heat), 6), random
            )
        return [chord for place, chord in enumerate(self._chords) if self._best >> place & 1]

    def _wander(self, steps: int, leniency: float, random: Random) -> None:
        """A step that costs one click is taken with the chance `leniency`."""
        draw, count, chosen = random.random, len(self._chords), self._chosen
        near, joined, costs = self._near, self._joined, self._costs
        for _ in range(steps):
            added, dropped = int(draw() * count), _NONE
            if chosen >> added & 1:
                added, dropped = _NONE, added
            elif (slide := draw()) < _SLIDE:
                other = near[added][int(slide / _SLIDE * len(near[added]))]
                if chosen >> other & 1:
                    dropped = other
            # Counting runs is slow, so most steps are refused on the best that the count could be.
            if dropped == _NONE:
                change, rest = costs[added], chosen
                at_best = change - (joined[added] & rest).bit_count()
            else:
                change, rest = self._cost_of_swap(added, dropped), chosen ^ 1 << dropped
                at_best = change + bool(joined[dropped] & rest)
                if added != _NONE:
                    at_best -= (joined[added] & rest).bit_count()
            if at_best > _MOST_ALLOWED:
                continue
            luck = draw()
            allowed = 0 if luck >= leniency else 1 if luck >= leniency * leniency else _MOST_ALLOWED
            if at_best > allowed:
                continue
            if added != _NONE:
                change -= self._runs_beside(added, rest)
            if dropped != _NONE and change <= allowed:
                change += self._runs_beside(dropped, rest)
            if change <= allowed:
                chosen = self._take(added, dropped, rest, change)
        self._chosen = chosen

    def _cost_of_swap(self, added: int, dropped: int) -> int:
        """Runs aside. Of the items that only the dropped chord uses, the added may keep some."""
        uses = self._uses
        change, kept = (-2, {}) if added == _NONE else (self._costs[added] - 2, self._prices[added])
        for item, price in self._prices[dropped].items():
            if uses[item] == 1 and item not in kept:
                change -= price
        return change

    def _take(self, added: int, dropped: int, rest: int, change: int) -> int:
        """Return the chords that are chosen now."""
        uses, costs = self._uses, self._costs
        for place, by in ((added, 1), (dropped, -1)):
            for item, price in self._prices[place].items() if place != _NONE else ():
                uses[item] += by
                if uses[item] == (by > 0):  # it has just come into use, or gone out of it
                    for user in self._users[item]:
                        costs[user] -= by * price
        chosen = rest if added == _NONE else rest | 1 << added
        self._clicks += change
        if self._clicks < self._fewest:
            self._best, self._fewest = chosen, self._clicks
        return chosen

    def _runs_beside(self, place: int, chosen: int) -> int:
        """How many separate runs a chord there would join."""
        joined = self._joined
        ends, runs = joined[place] & chosen, 0
        while ends:
            runs += 1
            front = ends & -ends
            ends ^= front
            chosen ^= front
            while front and ends:  # spread, but only until no other end is left to find
                lowest = front & -front
                reached = joined[lowest.bit_length() - 1] & chosen
                chosen ^= reached
                ends &= ~reached
                front = front ^ lowest | reached
        return runs
