"""Taking the cards that a seat cannot see out of a position, and putting others in their place."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from random import Random
from typing import NamedTuple

from reference_impl import memory, packed
from reference_impl.melds import finding
from reference_impl.moves.laying import credited
from reference_impl.position import Packet, Table, replaced
from rummy_dsl.cards import Card


class Masked(NamedTuple):
    table: Table
    """It holds only the cards that the seat knows to be where they are."""
    hand_sizes: tuple[int, ...]
    stock: int
    packet_sizes: tuple[int, ...]


def mask(table: Table, viewer: int) -> Masked:
    seen = table.copy()
    seen.history, seen.watched = memory.as_seen_by(table, viewer), None
    if viewer != table.seat and table.laying.new_card:
        seen.laying = table.laying._replace(new_card=None)
    known = memory.known_cards(seen.history, table.match.players)
    for seat, hand in enumerate(table.hands):
        shown = table.knock and table.knock.seat == seat and table.rules["knock.last_turns"]
        if not (seat == viewer or shown or table.outcome or not hand):
            listed = table.knock.melds if table.knock and table.knock.seat == seat else ()
            seen.hands[seat] = known[seat] | packed.pack([laid.card for meld in listed for laid in meld.cards])
    seen.stock = table.stock[len(table.stock) - min(table.stock_seen, len(table.stock)) :]
    seen.melds = tuple([meld._replace(cards=()) if memory.is_hidden(meld, viewer) else meld for meld in table.melds])
    seen.packets = tuple([packet._replace(cards=_seen_in(table, packet, viewer)) for packet in table.packets])
    sizes = tuple(map(packed.size, table.hands))
    return Masked(seen, sizes, len(table.stock), tuple([len(packet.cards) for packet in table.packets]))


def _seen_in(table: Table, packet: Packet, viewer: int) -> tuple[Card, ...]:
    by = next(entry.fixed("seen_by") for entry in table.match.packets if entry.name == packet.name)
    return tuple(sorted(packet.cards)) if by == "everyone" or (by == "its_owner" and packet.owner == viewer) else ()


def unseen(table: Table) -> Counter[Card]:
    """The cards of the pack that a masked position does not hold."""
    left = Counter(table.rules.pack.cards)
    left.subtract([*table.stock, *table.pile, *filter(None, [table.indicator])])
    left.subtract([laid.card for meld in table.melds for laid in meld.cards])
    for cards in (
        *map(packed.unpack, table.hands),
        *[r.aside for r in table.records],
        *[p.cards for p in table.packets],
    ):
        left.subtract(cards)
    return +left


def filled(masked: Masked, rng: Random) -> Table:
    """A whole position that agrees with a masked one, with the unseen cards placed at random."""
    table = masked.table.copy()
    left = sorted(unseen(table).elements(), key=lambda _: rng.random())
    _fill_face_down_melds(table, left, rng)
    # A shuffled pile is in the stock as far as it goes, and a hand holds no card that would have been laid aside.
    stock = _taken(left, Counter(table.reshuffled), masked.stock - len(table.stock) - table.never_seen)
    left.sort(key=table.rules.laid_aside.__contains__, reverse=True)
    for seat, size in enumerate(masked.hand_sizes):
        table.hands[seat] = packed.pack(
            [left.pop() for _ in range(size - packed.size(table.hands[seat]))], table.hands[seat]
        )
    left.sort(key=lambda _: rng.random())
    table.packets = tuple(
        packet._replace(cards=packet.cards or tuple([left.pop() for _ in range(size)]))
        for packet, size in zip(table.packets, masked.packet_sizes, strict=True)
    )
    stock += left[: masked.stock - len(table.stock) - len(stock)]
    table.stock = (*sorted(stock, key=lambda _: rng.random()), *table.stock)
    return table


def _taken(cards: list[Card], among: Counter[Card], count: int) -> list[Card]:
    """Take up to so many out of the list, each one of those allowed."""
    taken: list[Card] = []
    for card in list(cards) if among else ():
        if among[card] and len(taken) < count:
            among[card] -= 1
            cards.remove(card)
            taken.append(card)
    return taken


def _fill_face_down_melds(table: Table, left: list[Card], rng: Random) -> None:
    for index, hidden in enumerate(table.melds):
        if not hidden.cards:
            alike = finding.melds_like(table.rules.melds, packed.pack(left), hidden.kind, hidden.size_when_laid)
            meld = rng.choice([*islice(alike, 200)])
            table.melds = replaced(table.melds, index, hidden._replace(cards=credited(meld, hidden.owner).cards))
            for laid in meld.cards:
                left.remove(laid.card)
