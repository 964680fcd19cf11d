"""A pack: which cards exist, how many of each, and the order of the ranks in a run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rummy_dsl.cards import FALSE_JOKER, JOKER, RANKS, SKIP, SUITS, Card, card_of

EXTRAS = {JOKER: "pack.jokers", FALSE_JOKER: "pack.false_jokers", SKIP: "pack.skips"}


@dataclass(frozen=True)
class Pack:
    """`decks` copies of every rank in every suit, and then the `extras`, which have neither."""

    decks: int = 1
    extras: tuple[Card, ...] = ()
    ranks: tuple[int, ...] = tuple(RANKS)
    """From low to high. Neighbours here are neighbours in a run, as the seven and the jack are in a Spanish pack."""
    suits: tuple[int, ...] = tuple(SUITS)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return tuple([card_of(rank, suit) for suit in self.suits for rank in self.ranks])

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The whole pack, as a deal must list it."""
        return self.deck * self.decks + self.extras

    @cached_property
    def known(self) -> tuple[Card, ...]:
        """Each card that the rules can be asked about, once. That includes the joker, even where none is dealt."""
        return tuple(dict.fromkeys([*self.deck, JOKER, *self.extras]))

    @cached_property
    def has_twins(self) -> bool:
        """Whether any card is in it twice."""
        return len(set(self.cards)) < len(self.cards)

    def above(self, rank: int, steps: int = 1) -> int:
        """The rank so many places higher, or lower. The first rank follows the last."""
        return self.ranks[(self.ranks.index(rank) + steps) % len(self.ranks)]


USUAL = Pack()
EVERY = Pack(extras=tuple(EXTRAS), suits=tuple(range(5)))
"""It has every card that any pack may."""


def pack_of(setting: Callable[[str], Any]) -> Pack:
    """The pack that a variant's settings describe, given the value of each."""
    extras = [card for card, path in EXTRAS.items() for _ in range(setting(path))]
    ranks = {card.rank for card in setting("pack.ranks") if card.suit is not None}
    return Pack(setting("pack.decks"), tuple(extras), tuple(sorted(ranks)), tuple(range(setting("pack.suits"))))
