"""Looking one draw ahead, in a game that is won on a low count."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from reference_impl import packed
from reference_impl.bots.sense import Sense
from reference_impl.packed import Hand
from rummy_dsl.cards import Card


def applies(sense: Sense) -> bool:
    """Melds stay in the hand, and there are no wilds or twins to make counting it slow."""
    rules = sense.rules
    plain = not sense.wilds and not rules.pack.has_twins and not rules.melds.needs
    return plain and not rules.melds_shown and rules.melds.melds_count


def melders(sense: Sense, hand: Hand, live: Mapping[Card, float]) -> dict[Card, float]:
    """Those of the live cards that might join a meld in this hand."""
    near = {other for card in packed.unpack(hand) for others in sense.kin[card] for other in others}
    return {card: live[card] for card in sorted(near) if live.get(card) and sense.could_meld(hand | 1 << card, card)}


def after_drawing(sense: Sense, hand: Hand, card: Card, spare: Sequence[Card]) -> int:
    """The count once the card is kept, and the best of the `spare` cards is thrown."""
    least, more = sense.rules.solver.least, hand | 1 << card
    return min([least(more ^ 1 << other) for other in spare if packed.has(hand, other)], default=least(more))


def melding_gain(
    sense: Sense, hand: Hand, spare: Sequence[Card], cards: Mapping[Card, float], goal: int, prize: float
) -> float:
    """The fall in the count that each card would bring by melding, times its copies. Reaching the goal adds a prize."""
    least, value = sense.rules.solver.least, sense.rules.held
    now, gain = least(hand), 0.0
    for card, copies in cards.items():
        if least(hand | 1 << card) < now + value[card] and (after := after_drawing(sense, hand, card, spare)) < now:
            gain += copies * (now - after + prize * (after <= goal < now))
    return gain


def next_counts(sense: Sense, hand: Hand, live: Mapping[Card, float]) -> dict[int, float]:
    """The chance of each count that the hand could have after one more turn."""
    now, spare = sense.rules.solver.least(hand), sense.arrange(hand).loose
    heaviest, melding = max(map(sense.rules.held.__getitem__, spare), default=0), melders(sense, hand, live)
    chances, total = dict[int, float](), sum(live.values())
    for card, copies in live.items():
        if copies:
            swapped = now - heaviest + sense.rules.held[card]
            count = min(now, after_drawing(sense, hand, card, spare) if card in melding else swapped)
            chances[count] = chances.get(count, 0) + copies / total
    return chances or {now: 1}
