"""What the score sheet pays for, found by having the rules score made-up endings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import islice
from statistics import fmean, median

from reference_impl import packed
from reference_impl.bots.sense import Sense
from reference_impl.ending import scoring
from reference_impl.melds import finding
from reference_impl.melds.solver import Arrangement
from reference_impl.moves.laying import credited
from reference_impl.position import Table
from reference_impl.shapes import Meld
from reference_impl.standing import Outcome
from rummy_dsl.cards import Card

Form = tuple[str, bool]
"""A kind of meld, and whether it holds wilds."""
MOST_NEEDED = 4  # Of one form of long meld, for going out.


def margin(table: Table, scores: Sequence[int], seat: int) -> float:
    """A seat's score less the mean of its opponents', with the sign that makes more better."""
    side = table.match.side_of
    others = [scores[other] for other in table.seats if side[other] != side[seat]]
    return table.match.direction * (scores[seat] - fmean(others or [0]))


def _singly(hand: packed.Hand) -> list[packed.Hand]:
    return [packed.add(0, card) for card in packed.unpack(hand)]


def form_of(meld: Meld) -> Form:
    return meld.kind, meld.wilds > 0


class Sheet:
    """Every answer is for seat 0, at a table that holds nothing but what is asked about."""

    def __init__(self, sense: Sense) -> None:
        self._sense, self._rules = sense, sense.rules
        self.showdown, self.worth = lru_cache(maxsize=None)(self._showdown), lru_cache(maxsize=4096)(self._worth)
        self.fine = lru_cache(maxsize=4096)(self._fine)
        self._lacking = lru_cache(maxsize=1024)(self._find_lacking)

    def _table(self, melds: Sequence[Meld] = ()) -> Table:
        """Late in a hand, with everybody open and every counter started."""
        table = Table(self._rules.match)
        table.clear(self._rules)
        table.seat, table.turns, table.opened = 0, [5] * len(table.turns), table.match.side_of[:-1]
        table.records = tuple([record._replace(first_laid=1, challenged=True) for record in table.records])
        table.counters = tuple([tuple([max(1, count) for count in counts]) for counts in table.counters])
        table.melds = tuple([credited(meld, 0)._replace(owner=0) for meld in melds])
        return table

    def _margin(self, table: Table, outcome: Outcome) -> float:
        table.outcome = outcome
        return margin(table, scoring.score(table, outcome.ending)[0], 0)

    def _showdown(self, knocker: int, mine: int, theirs: int) -> float:
        """The margin when seat 0 or 1 knocks, and the opponents' counts are `theirs` and upwards."""
        table = self._table()
        counts = [mine, *[theirs + theirs * behind // 4 for behind in range(len(table.hands) - 1)]]
        loose = [self._cards_worth(count) for count in counts]
        table.hands = [*map(packed.pack, loose)]
        shown = tuple([Arrangement(count, (), cards) for count, cards in zip(counts, loose, strict=True)])
        table.outcome = outcome = Outcome("knock", knocker=knocker, discarder=knocker, shown=shown)
        return self._margin(table, outcome._replace(winners=table.rule("knock.winner")))

    def _cards_worth(self, points: int) -> tuple[Card, ...]:
        cards = []
        for card in sorted(self._rules.pack.cards, key=self._rules.held.__getitem__, reverse=True):
            if 0 < self._rules.held[card] <= points:
                cards.append(card)
                points -= self._rules.held[card]
        return tuple(cards)

    def _won_with(self, melds: Sequence[Meld], left: int = 20, held: packed.Hand = 0) -> float:
        table = self._table([*self.long_melds.values(), *melds])
        table.hands = [held, *[packed.pack(self._cards_worth(left))] * (len(table.hands) - 1)]
        knocks = not self._rules.melds_shown
        return self._margin(table, Outcome("knock" if knocks else "going_out", False, (0,), 0 if knocks else None, 0))

    @cached_property
    def counts_cards_held(self) -> bool:
        """Whether the winner gains by what the others are left holding."""
        return self._won_with([], left=40) > self._without

    @cached_property
    def _without(self) -> float:
        return self._won_with([])

    def _worth(self, meld: Meld) -> float:
        """What a meld adds to a winning score, beyond the points of its cards."""
        points = sum(map(self._rules.laid_value, meld.cards)) * self._sense.laying_scores
        return self._won_with([meld]) - self._without - points

    def _fine(self, held: packed.Hand) -> float:
        """What it costs to be caught with some cards together, beyond what each would cost alone."""
        together, *alone = [self._without - self._won_with([], held=it) for it in (held, *_singly(held))]
        return together - sum(alone)

    @cached_property
    def lures(self) -> dict[Card, float]:
        """For the cards whose shortest melds earn more than most do, how much more."""
        if self._rules.match.words_in("score.").isdisjoint(("melds", "cards_laid")) or self._sense.long_meld:
            return {}
        deck, shortest = self._sense.naturals_in(packed.pack(self._rules.pack.deck)), list[tuple[Meld, float]]()
        limits, broken_by = self._sense.limits, self._rules.melds.require
        # Refused melds count towards the limit too: a `require` may refuse millions in a row.
        for meld in islice(finding.melds_in(limits.without_require.rules, deck), 400):
            if len(meld.cards) > max(4, limits.shortest):
                break
            if not (broken_by and broken_by(meld)):
                shortest.append((meld, self.worth(meld)))
        usual = median([worth for _, worth in shortest] or [0])
        above = sorted([(worth - usual, laid.card) for meld, worth in shortest if worth > usual for laid in meld.cards])
        lures = {card: extra for extra, card in above}
        return {} if len(lures) == packed.size(deck) else lures

    @cached_property
    def long_melds(self) -> dict[Form, Meld]:
        """One meld of each form, of the size that the rules reward."""
        size, sense, found = self._sense.long_meld, self._sense, dict[Form, Meld]()
        wild = min(packed.distinct(sense.wilds), default=None)
        for kind, families in sense.limits.families.items():
            if size not in sense.limits.sizes[kind]:
                continue
            family = families[len(families) * 2 // 3]
            members = sorted(family.members - self._rules.wild, key=lambda card: (card.rank == 1, card))
            members = members[-size:] if family.in_order else (members * size)[:size]
            for wilds in (0, 1, size) if wild else (0,):
                hand = packed.pack([*members[wilds:], *[wild or 0] * wilds])
                if meld := next(finding.melds_like(self._rules.melds, hand, kind, size), None):
                    found[form_of(meld)] = meld
        return found

    def lacking(self, owned: Sequence[Meld]) -> set[Form]:
        """The forms of long meld of which a side must have more before it may go out, whatever else it makes."""
        return self._lacking(tuple(sorted([form_of(it) for it in owned if len(it.cards) >= self._sense.long_meld])))

    def _find_lacking(self, forms: tuple[Form, ...]) -> set[Form]:
        def enough_without(form: Form | None) -> bool:
            counts = {each: forms.count(each) if each == form else MOST_NEEDED for each in self.long_melds}
            melds = [meld for each, meld in self.long_melds.items() for _ in range(counts[each])]
            return bool(self._table(melds).rule("going_out.only_if"))

        return {form for form in self.long_melds if not enough_without(form)} if enough_without(None) else set()


sheet_of = lru_cache(maxsize=64)(Sheet)
