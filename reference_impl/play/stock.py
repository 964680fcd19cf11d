"""Making a new stock from the discard pile."""

from __future__ import annotations

from reference_impl.table import Table
from rummy_dsl.cards import Card


def to_refill(table: Table) -> tuple[Card, ...]:
    """The cards of the new stock, top first if the pile is only turned over."""
    return table.stock + (table.pile[:-1] if table.rules.keep_top else table.pile)


def can_refill(table: Table) -> bool:
    rules = table.rules
    if table.refills >= rules.refills or table.still_to_come():
        return False
    return len(to_refill(table)) - rules.new_upcard > rules.runs_out_at


def refill(table: Table, cards: tuple[Card, ...]) -> None:
    table.refills += 1
    table.upcard_showing = False
    if table.rules.keep_top:
        table.pile, table.stock = table.pile[-1:], cards
    elif table.rules.new_upcard:
        table.pile, table.stock = cards[:1], cards[1:]
    else:
        table.pile, table.stock = (), cards
