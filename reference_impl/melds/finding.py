"""Lists the melds and lay-offs that a hand holds. There can be millions, so every list is lazy."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from reference_impl import packed
from reference_impl.melds import building, frames, sliding, worth
from reference_impl.melds.frames import Frame
from reference_impl.melds.limits import Limits, limits_of
from reference_impl.packed import Hand
from reference_impl.shapes import Meld, MeldCard, MeldRules
from rummy_dsl.cards import Card


def melds_in(rules: MeldRules, hand: Hand, holding: Card | None = None, points: int = 0) -> Iterator[Meld]:
    """Each meld once in each meaning: fewest wilds first, then shortest, by rank and suit in turn.

    Only those that hold the card `holding`, if one is given, and that are worth at least `points`.
    """
    limits = limits_of(rules)
    natural = 0 if holding is None or holding in rules.wild else 1 << holding
    for batch in frames.by_size(limits, hand, packed.size(hand & limits.wilds), limits.sizes, natural):
        if points > 0:
            yield from _in_turn([_melds_worth(limits, some, hand, holding, points) for some in batch])
        else:
            yield from _in_turn([_melds(limits, some, hand, holding) for some in batch])


def melds_like(rules: MeldRules, hand: Hand, kind: str, size: int) -> Iterator[Meld]:
    """Those of `melds_in` that have one kind and size, with no time spent on the rest."""
    limits = limits_of(rules)
    for batch in frames.by_size(limits, hand, packed.size(hand & limits.wilds), {kind: range(size, size + 1)}):
        yield from _in_turn([_melds(limits, some, hand, None) for some in batch])


def additions(rules: MeldRules, meld: Meld, hand: Hand) -> Iterator[tuple[MeldCard, Meld]]:
    """Each card that may be laid off alone, in each meaning, with the meld that it leaves."""
    limits = limits_of(rules)
    if sliding.applies(rules, meld):
        yield from ((added[0], after) for added, after in sliding.additions(rules, meld, hand, 1, None))
    elif useful := hand & limits.wilds | hand & neighbours(limits, meld):
        for (card,), after in _additions(limits, meld, useful & packed.DISTINCT, 1, None):
            yield card, after


def longer_additions(
    rules: MeldRules, meld: Meld, hand: Hand, holding: Card | None = None
) -> Iterator[tuple[tuple[MeldCard, ...], Meld]]:
    """Each lay-off of two cards or more, shortest first, with the meld that it leaves."""
    limits = limits_of(rules)
    for count in range(2, frames.most_added(limits, meld, hand) + 1):
        if sliding.applies(rules, meld):
            yield from sliding.additions(rules, meld, hand, count, holding)
        else:
            yield from _additions(limits, meld, hand, count, holding)


def neighbours(limits: Limits, meld: Meld, steps: int = 1) -> Hand:
    """The naturals that might be laid off alone; or, on a run, that lie so many steps beyond its ends."""
    family, ladder = limits.family_of(meld), limits.ladder
    if not family.in_order:
        return family.cards & packed.DISTINCT
    start = ladder.start_of(meld)
    return frames.cards_for(family, start - steps) | frames.cards_for(family, start + len(meld.cards) - 1 + steps)


def _additions(
    limits: Limits, meld: Meld, hand: Hand, count: int, holding: Card | None
) -> Iterator[tuple[tuple[MeldCard, ...], Meld]]:
    for after in _melds(limits, frames.growths(limits, meld, hand, count), hand, holding, meld):
        yield building.added_cards(limits.family_of(meld), meld, after), after


def _melds(
    limits: Limits, some: Iterable[Frame], hand: Hand, holding: Card | None, old: Meld | None = None
) -> Iterator[Meld]:
    for frame in some:
        spare, named = packed.minus(hand, frame.naturals) & limits.wilds, []
        if holding is not None and not packed.has(frame.naturals, holding):
            if not frame.wilds or not packed.has(spare, holding):
                continue
            spare, named = packed.remove(spare, holding), [holding]
        expected = frame.wilds + (old.wilds if old else 0)
        for wilds in packed.choices(spare, frame.wilds - len(named)):
            for meld in frames.filled(frame, packed.pack(named, wilds), old):
                if meld.wilds == expected:  # Otherwise one stands for itself, as it does in another frame.
                    yield meld


def _melds_worth(
    limits: Limits, some: Iterable[Frame], hand: Hand, holding: Card | None, points: int
) -> Iterator[Meld]:
    promising = (frame for frame in some if worth.at_most(frame) >= points)
    return (meld for meld in _melds(limits, promising, hand, holding) if worth.points(limits.rules, meld) >= points)


def _in_turn(sources: Iterable[Iterator[Meld]]) -> Iterator[Meld]:
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        if (meld := next(source, None)) is not None:
            yield meld
            waiting.append(source)
