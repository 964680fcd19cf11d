"""A short cut to the best regrouping: a dynamic programme over the ranks. Its plain twin is in `melds/regrouping.py`.

It goes through the pack by rank and then by suit, and shares each card's copies among runs, sets and the hand. All
that it remembers of an open run is its *ways*: bit `n + WILD * w` is set if just n more naturals and w more wilds would
make it a meld. So adding a card is a shift, and a run is as good as another if it has all the other's ways.

A run that goes on past the top rank (to an ace that may also be low, or round the corner) is met in two parts.
Its *tip* is guessed at the lowest rank, as a run with only one way; a run still open at the top must have that way too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import combinations_with_replacement, count, permutations, product
from typing import Any, NamedTuple

from reference_impl import packed
from reference_impl.fast.melds import serves_thrifty
from reference_impl.melds.frames import Frame
from reference_impl.melds.ladder import ROUND_THE_CORNER
from reference_impl.melds.limits import Limits
from reference_impl.packed import Hand
from reference_impl.shapes import Meld
from rummy_dsl.cards import ACE, JOKER, JOKER_RANK, Card, card_of
from rummy_dsl.model.meld_kinds import DIFFERENT, RUN, SET

NATURAL, WILD = 1, 32  # How far each shifts a run's ways. Two laps of the ranks fit in between.
DONE = 1  # The way that needs no more cards.

Runs = tuple[int, ...]  # The ways of each open run in one suit.
Growth = list[tuple[int, int | None, int]]  # For each run: its new ways, its old index if any, and what it took.
Piles = tuple[int, ...]  # A rank's cards for sets, largest pile first. A set takes at most one card from each.


class Grown(NamedTuple):
    """A suit's runs, once they have taken some copies of one card and some wilds."""

    runs: Runs
    tips: Runs
    growth: Growth
    ways: int  # The runs' ways, in this suit's part of the one number that holds them all.
    wilds_owed: int  # The runs cannot be finished with fewer.
    copies_left: int
    wilds_left: int


class Step(NamedTuple):
    """All that is done with one card. A rank's last card also settles its sets' wilds, and the pack's the hand's."""

    grown: Grown
    in_sets: int
    piles: Piles
    wilds_left: int
    kept: int
    weight: int


def serves(limits: Limits, cards: Hand) -> bool:
    """Whether `Sweep` holds for these cards: plain sets and runs, no natural joker, and no wild that may be natural."""
    odd = cards & limits.naturals & (1 << JOKER | limits.wilds)
    return serves_thrifty(limits) and limits.rules.require is None and not odd


class Sweep:
    """One search for melds of all the `needed` cards, each of which is a wild or has a family, and some of the hand.

    Where it has a choice, it first tries as many copies in sets as the `table` has.
    """

    def __init__(self, limits: Limits, needed: Hand, hand: Hand, weights: Mapping[Card, int], table: Sequence[Meld]):
        self._limits, self._weights, self._suits = limits, weights, len(limits.rules.pack.suits)
        ranks = (*limits.ladder.ranks[1:], ACE) if limits.ladder.ace == "high" else limits.ladder.ranks
        self._cards = [card_of(rank, suit) for rank in ranks for suit in limits.rules.pack.suits]
        naturals = limits.naturals & ~packed.OF_RANK[JOKER_RANK]
        self._held = Counter(packed.unpack(hand & naturals))
        copies = self._held + Counter(packed.unpack(needed & naturals))
        self._copies = tuple([copies.get(card, 0) for card in self._cards])
        self._held_wilds = sorted(packed.unpack(hand & limits.wilds), key=weights.__getitem__)
        self._wilds = [*self._held_wilds, *packed.unpack(needed & limits.wilds)]  # They are laid from the end.
        self._unmeldable = packed.size(hand & ~(naturals | limits.wilds))
        self._were_in_sets = Counter(laid.card for meld in table if meld.kind == SET for laid in meld.cards)
        self._new_run = _ways_of_a_new_run(limits, len(self._wilds))
        self._most_runs, self._width = max(self._copies) + len(self._wilds), WILD * (len(self._wilds) + 1)
        self.steps, self.grown = cache(self._steps), cache(self._grown)
        self.reach, self.can_finish = cache(self._reach), cache(self._can_finish)

    def pieces(self, keep: int) -> list[tuple[Frame, Hand]] | None:
        """The frame and wilds of each meld, in the regrouping that leaves the lightest hand of `keep` cards or more.

        States are taken lightest first, and then furthest first. One is skipped if an earlier one had all its ways,
        or if its open runs together need more wilds than are left.
        """
        wilds, order, end = list(self._wilds), count(0, -1), len(self._cards)
        seen: dict[object, list[int]] = defaultdict(list)
        # `suits` has what each last grew, the next card's first. `tips`, `ways` and `owed` gather their fields.
        # `trail` links the steps so far.
        keep, suits = max(keep - self._unmeldable, 0), (Grown((), (), [], 0, 0, 0, 0),) * self._suits
        queue: list[Any] = [(0, 0, 0, 0, len(wilds), suits, ((),) * self._suits, 0, 0, (), keep, ())]
        while queue:
            weight, _, _, at, spare, suits, tips, ways, owed, piles, keep, trail = heappop(queue)
            if at == end:
                if keep:
                    continue
                return [(frame, packed.pack(wilds.pop() for _ in range(frame.wilds))) for frame in self._frames(trail)]
            earlier = seen[at, spare, tips, piles, keep]
            for better in earlier:
                if better & ways == ways:
                    break
            else:
                earlier.append(ways)
                last, others = suits[0], suits[1:]
                ways, owed = ways - last.ways, owed - last.wilds_owed
                for step in self.steps(at, last.runs, last.tips, spare, piles):
                    grown, _, piled, left, kept, more = step
                    if owed + grown.wilds_owed <= left:
                        grew = ((*others, grown), (*tips[1:], grown.tips), ways + grown.ways, owed + grown.wilds_owed)
                        state = (at + 1, left, *grew, piled, keep and max(keep - kept, 0), (trail, step))
                        heappush(queue, (weight + more, -at, next(order), *state))
        return None

    def _steps(self, at: int, runs: Runs, tips: Runs, spare: int, piles: Piles) -> list[Step]:
        """What may be done with card number `at`, the most promising last."""
        card, found, last = self._cards[at], [], at + 1 == len(self._cards)
        later, were_in_sets = self._copies[at + 1 : at + self._suits - at % self._suits], self._were_in_sets[card]
        for grown in self.grown(at, runs, tips, spare):
            if not grown.wilds_left and not self.can_finish(at + self._suits, grown.runs, grown.tips):
                continue
            for kept in range(min(self._held[card], grown.copies_left) + 1):
                in_sets, weight = grown.copies_left - kept, kept and kept * self._weights[card]
                for piled, left in _piled(self._limits, piles, in_sets, later, grown.wilds_left):
                    if not last:
                        found.append(Step(grown, in_sets, piled, left, kept, weight))
                    elif left <= len(self._held_wilds):
                        wilds = sum([self._weights[wild] for wild in self._wilds[:left]])
                        found.append(Step(grown, in_sets, piled, left, kept + left, weight + wilds))
        return sorted(found, key=lambda step: (step.wilds_left, -abs(step.in_sets - were_in_sets), step.grown.ways))

    def _grown(self, at: int, runs: Runs, tips: Runs, spare: int) -> list[Grown]:
        """Each thing that a suit's runs can do at this card."""
        found, copies, lowest, above = [], self._copies[at], at < self._suits, at + self._suits
        most, width = self._most_runs, self._width
        for open_runs, owed in [(each, each) for each in self._tips(at, spare)] if lowest else [(runs, tips)]:
            for wilds in range(spare + 1):
                reach = self.reach(above, owed, spare - wilds)
                for (after, naturals), growth in _growths(open_runs, self._new_run, copies, wilds, reach).items():
                    fewest = max(sum(map(_fewest_wilds, after)) - sum(map(_fewest_wilds, owed)), 0)
                    if fewest <= spare - wilds and (above < len(self._cards) or _takers(after, owed) is not None):
                        ways = _joined(after, most, width) << at % self._suits * most * width
                        found.append(Grown(after, owed, growth, ways, fewest, copies - naturals, spare - wilds))
        return found

    def _reach(self, at: int, tips: Runs, spare: int) -> int:
        """The ways for which a suit has the cards, from this one up."""
        if at >= len(self._cards):
            return DONE | sum(set(tips))
        with_natural = self.reach(at + self._suits, tips, spare) << NATURAL if self._copies[at] else 0
        return DONE | with_natural | (self.reach(at + self._suits, tips, spare - 1) << WILD if spare else 0)

    def _can_finish(self, at: int, runs: Runs, tips: Runs) -> bool:
        """Whether a suit could place its cards from this one up with no wilds, if the others gave all that sets ask."""
        if at >= len(self._cards):
            return True
        first, held = at - at % self._suits, self._held[self._cards[at]]
        others = self._copies[first:at] + self._copies[at + 1 : first + self._suits]
        for grown in reversed(self.grown(at, runs, tips, 0)):
            rest = grown.copies_left
            placed = rest <= held or any(_piled(self._limits, (), rest - kept, others, 0) for kept in range(held + 1))
            if placed and self.can_finish(at + self._suits, grown.runs, tips):
                return True
        return False

    def _tips(self, at: int, spare: int) -> Iterator[Runs]:
        """Each choice of tips for the suit whose lowest card this is."""
        at_the_top = 0
        for copies in self._copies[at :: self._suits]:
            ways = at_the_top | self._new_run
            at_the_top = (ways >> NATURAL if copies else 0) | ways >> WILD
        possible = at_the_top & self.reach(at, (), spare)
        each = [tip for tip in _every_tip(self._limits, len(self._wilds)) if tip & possible]
        for many in range(self._copies[at] + spare + 1):
            for tips in combinations_with_replacement(each, many):
                if sum(map(_fewest_wilds, tips)) <= spare:
                    yield tips

    def _frames(self, trail: Any) -> Iterator[Frame]:
        """The melds that these steps make."""
        steps: list[tuple[Card, Step]] = []
        for card in reversed(self._cards):
            trail, step = trail
            steps.insert(0, (card, step))
        for first in range(self._suits):
            yield from _runs_made(self._limits, steps[first :: self._suits])
        for first in range(0, len(steps), self._suits):
            yield from _sets_made(self._limits, steps[first : first + self._suits])


def _runs_made(limits: Limits, steps: Sequence[tuple[Card, Step]]) -> Iterator[Frame]:
    """One suit's runs. While it is built, a run is a list of its places, each with its natural or None."""
    card, last = steps[-1]
    tips: list[list[tuple[int, Card | None]]] = [[] for _ in last.grown.tips]
    family, ladder, open_runs, runs = limits.family(RUN, 0, card.suit), limits.ladder, tips, []
    for place, (card, step) in enumerate(steps, ladder.place_of[steps[0][0].rank]):
        open_runs = [[] if index is None else open_runs[index] for _, index, _ in step.grown.growth]
        for run, (_, index, took) in zip(open_runs, step.grown.growth, strict=True):
            run.append((place, card if took == NATURAL else None))
            if index is None:
                runs.append(run)
    for index, tip in zip(_takers(last.grown.runs, last.grown.tips) or (), tips, strict=True):
        open_runs[index] += tip
    for run in runs:
        naturals = packed.pack(natural for _, natural in run if natural)
        start = ladder.starts(len(run))[0] if len(run) == ladder.top else run[0][0]
        yield Frame(family, start, len(run), naturals, len(run) - packed.size(naturals))


def _sets_made(limits: Limits, steps: Sequence[tuple[Card, Step]]) -> Iterator[Frame]:
    """One rank's sets."""
    piles = [[card] * size for card, step in steps for size in _piles_of(limits, step.in_sets)]
    card, last = steps[-1]
    sizes = tuple(sorted(map(len, piles), reverse=True))
    for naturals, wilds in _sets(limits, sizes, last.grown.wilds_left - last.wilds_left) or ():
        piles.sort(key=len, reverse=True)
        taken = packed.pack(pile.pop() for pile in piles[:naturals])
        yield Frame(limits.family(SET, card.rank, None), 0, naturals + wilds, taken, wilds)


def _fewest_wilds(ways: int) -> int:
    return (ways & -ways).bit_length() // WILD


def _allowed(limits: Limits, kind: str, size: int, wilds: int) -> bool:
    return wilds <= size and size in limits.sizes[kind] and limits.allow(kind, size - wilds, wilds)


@lru_cache(maxsize=256)
def _ways_of_a_new_run(limits: Limits, most_wilds: int) -> int:
    shapes = product(limits.sizes[RUN], range(most_wilds + 1))
    return sum(1 << size - wilds + WILD * wilds for size, wilds in shapes if _allowed(limits, RUN, size, wilds))


@lru_cache(maxsize=256)
def _every_tip(limits: Limits, most_wilds: int) -> list[int]:
    """A high ace is a tip of one card. Round the corner, no run need be so long that it could always be cut in two."""

    def is_needed(size: int, wilds: int) -> bool:
        return _allowed(limits, RUN, size, wilds) and not any(
            all(
                _allowed(limits, RUN, cut, below) and _allowed(limits, RUN, size - cut, wilds - below)
                for below in range(max(wilds - size + cut, 0), min(wilds, cut) + 1)
            )
            for cut in range(1, size)
        )

    longest = int(limits.ladder.ace == "high_or_low")
    if limits.ladder.ace == ROUND_THE_CORNER:
        shapes = product(limits.sizes[RUN], range(most_wilds + 1))
        longest = max((size - 1 for size, wilds in shapes if is_needed(size, wilds)), default=0)
    return [1 << size - w + WILD * w for size in range(1, longest + 1) for w in range(min(size, most_wilds) + 1)]


@lru_cache(maxsize=8192)
def _growths(runs: Runs, new_run: int, copies: int, wilds: int, reach: int) -> dict[tuple[Runs, int], Growth]:
    """Each way for open and new runs to take just these wilds and some copies, by the runs left and the copies taken.

    A run that takes nothing ends. The runs are sorted, unfinished first, so that like faces like in `_joined`.
    """
    found: dict[tuple[Runs, int], Growth] = {}
    options = [[took for took in (NATURAL, WILD, 0) if ways >> took & (reach if took else DONE)] for ways in runs]
    for takes in product(*options):
        for naturals in range(takes.count(NATURAL), copies + 1) if takes.count(WILD) <= wilds else ():
            new = [NATURAL] * (naturals - takes.count(NATURAL)) + [WILD] * (wilds - takes.count(WILD))
            growth: Growth = [(new_run >> took & reach, None, took) for took in new]
            if all(ways for ways, _, _ in growth):
                growth += [(runs[index] >> took & reach, index, took) for index, took in enumerate(takes) if took]
                growth.sort(key=lambda run: (run[0] == DONE, run[0] & DONE, run[0]))
                found.setdefault((tuple([ways for ways, _, _ in growth if ways != DONE]), naturals), growth)
    return found


@lru_cache(maxsize=4096)
def _joined(runs: Runs, most: int, width: int) -> int:
    """The runs' ways side by side in one number, so that one `&` compares them all."""
    return sum([ways << width * place for place, ways in enumerate(runs + (DONE,) * (most - len(runs)))])


@lru_cache(maxsize=4096)
def _takers(runs: Runs, tips: Runs) -> tuple[int, ...] | None:
    """Which of the runs open at the top takes each tip, so that all are melds; or None."""
    for order in permutations(range(len(runs)), len(tips)):
        taken = dict(zip(order, tips, strict=True))
        if all(ways & taken.get(index, DONE) for index, ways in enumerate(runs)):
            return order
    return None


def _piles_of(limits: Limits, copies: int) -> list[int]:
    return [copies] if copies and limits.kinds[SET].suits == DIFFERENT else [1] * copies


@lru_cache(maxsize=8192)
def _piled(limits: Limits, piles: Piles, copies: int, later: tuple[int, ...], spare: int) -> list[tuple[Piles, int]]:
    """The piles and the wilds left once these copies go to sets. `later` counts the rank's cards that are to come.

    After the last, the sets are made, in each way that leaves a different number of wilds. None may be possible.
    """
    piles = tuple(sorted([*piles, *_piles_of(limits, copies)], reverse=True))
    if not later:
        return [((), spare - wilds) for wilds in range(spare + 1) if _sets(limits, piles, wilds) is not None]
    hopeful = any(_piled(limits, piles, some, later[1:], spare) for some in range(later[0] + 1))
    return [(piles, spare)] if hopeful else []


@lru_cache(maxsize=4096)
def _sets(limits: Limits, piles: Piles, wilds: int) -> tuple[tuple[int, int], ...] | None:
    """The naturals and wilds of sets that use all these cards, or None. Each takes from the largest piles left."""
    if not piles and not wilds:
        return ()
    for naturals, some in product(range(len(piles), -1, -1), range(wilds + 1)):
        if _allowed(limits, SET, naturals + some, some):
            rest = filter(None, [size - (index < naturals) for index, size in enumerate(piles)])
            if (others := _sets(limits, tuple(sorted(rest, reverse=True)), wilds - some)) is not None:
                return ((naturals, some), *others)
    return None
