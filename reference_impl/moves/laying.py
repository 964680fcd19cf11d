"""What the moves that put cards on the table have in common: `meld`, `layoff` and `swap`."""

from __future__ import annotations

from collections.abc import Iterator

from reference_impl.flow import going_out
from reference_impl.melds import shape
from reference_impl.moves import opening
from reference_impl.moves.verb import Verb, not_held, owed
from reference_impl.position import Duty, Next, Pending, Table
from reference_impl.questions import PLAY
from reference_impl.shapes import ENDLESS, NOBODY, Meld, MeldCard
from reference_impl.steps import Refusal, Step, newly_laid
from rummy_dsl.cards import Card
from rummy_dsl.model.meld_kinds import SET
from rummy_dsl.notation import Laid, Move

_AMBIGUOUS = "Say what each wild card stands for, as in JK=8H in a run or JK=8 in a set."


class Laying(Verb):
    """Such a move is checked in two halves, so that the steps that a search finds need not be read again."""

    def steps(self, table: Table, holding: Card | None) -> Iterator[Step]:
        """The short candidates, already read: one meld, or one card. With `holding`, only those that lay that card."""
        raise NotImplementedError

    def longer_steps(self, table: Table, holding: Card | None, most: int) -> Iterator[Step]:
        """Some moves of several melds or cards, where the rules may allow those and not their parts.

        It gives at `most` so many of each sort. The first is legal, unless the variant's own conditions bar it.
        """
        return iter(())

    def every_longer_step(self, table: Table, holding: Card | None) -> Iterator[Step]:
        """All such moves, wherever one could do what short moves in a row cannot."""
        return iter(())

    def read(self, table: Table, move: Move) -> Step | Refusal:
        """The first half of the check: whether the cards are held, and fit."""
        raise NotImplementedError

    def is_singled_out(self, table: Table) -> bool:
        """Whether a ban or a counter could tell one long move from the same cards laid in several."""
        return self.name in table.match.bans or self.name in table.match.watched

    def refuses(self, table: Table, step: Step) -> Refusal | None:
        """The second half: whether they may go down now."""
        left = duty_left(table, step)
        return left if isinstance(left, Refusal) else going_out.refuses_laying(table, step, self.imagined)

    def check(self, table: Table, move: Move) -> Step | Refusal:
        refusal = self.out_of_order(table) if table.rules.melds_shown else Refusal("melds.shown")
        step = refusal or self.read(table, move)
        return step if isinstance(step, Refusal) else self.refuses(table, step) or step

    def may_be_dead_end(self, table: Table, step: Step) -> bool:
        return bool(table.laying.freed or duty_left(table, step)) or _may_leave_no_discard(table, step)

    def move_cards(self, table: Table, step: Step) -> None:
        seat, laying, duty = table.seat, table.laying, duty_left(table, step)
        assert not isinstance(duty, Refusal)
        to_come = () if duty else table.still_to_come(step)
        table.hands[seat] = table.hand_after(step)
        if to_come:
            table.pile = table.pile[: -len(to_come)]
            table.to_replace += table.receive(seat, to_come, openly=True) * table.rules["draw.replace_laid_aside"]
        if table.taken in step.played:
            table.taken = None
        record_laying(table)
        freed = list(laying.freed)
        for card in step.played:
            if card in freed:
                freed.remove(card)
        new_card = None if laying.new_card in step.played else laying.new_card
        table.laying = laying._replace(duty=duty, freed=tuple(freed), any_card=True, new_card=new_card)

    def follow(self, table: Table, step: Step) -> Next:
        return going_out.after_playing(table, False, (Pending(PLAY),))


def _may_leave_no_discard(table: Table, step: Step) -> bool:
    """Conditions on going out do not trouble a player who keeps two cards, and has not promised to go out."""
    match, laying = table.match, table.laying
    if not match.discard_in_doubt:
        return False
    is_plain = "discard" not in match.bans and table.rules.usual_turn and match.never("cards.held_back")
    return not is_plain or bool(laying.duty or laying.consent) or table.hand_after(step).bit_count() < 2


def record_laying(table: Table) -> None:
    seat = table.seat
    if not table.records[seat].first_laid:
        table.note(seat, table.records[seat]._replace(first_laid=table.turns[seat] + 1))


def adding_refused(table: Table, step: Step) -> Refusal | None:
    if not table.may_lay_off_on(table.melds[step.index]):
        return Refusal("melds.layoff_on")
    return opening.too_soon_to_add(table, step.verb)


def open_melds(table: Table, verb: str = "layoff") -> list[tuple[int, Meld]]:
    """The melds that the player may add to now, with their numbers."""
    if not table.melds or opening.too_soon_to_add(table, verb):
        return []
    return [(index, meld) for index, meld in enumerate(table.melds) if table.may_lay_off_on(meld)]


def no_such_meld(table: Table, move: Move) -> Refusal | None:
    return (
        None
        if move.index in range(len(table.melds))
        else Refusal("melds.layoff", "There is no such meld on the table.")
    )


def read_melds(table: Table, move: Move, besides: tuple[Card, ...] = ()) -> tuple[Meld, ...] | Refusal:
    if refusal := not_held(table, [*besides, *[laid.card for group in move.melds for laid in group]]):
        return refusal
    melds = []
    for group, kind in move.named_melds:
        if isinstance(found := read_meld(table, group, kind), Refusal):
            return found
        melds.append(found)
    return tuple(melds)


def read_meld(table: Table, cards: tuple[Laid, ...], kind: str) -> Meld | Refusal:
    """Where a game has kinds of its own, cards that could be several are read as the one that the contract asks for."""
    rules = table.rules.melds
    if kind and kind not in [known.name for known in rules.kinds]:
        return Refusal("notation", f"`{kind}` is neither a card nor one of this game's kinds of meld.")
    if table.match.kinds and not kind and not table.has_opened(table.seat):
        wanted = dict.fromkeys(part.kind for part in table.rule("opening.contract") or ())
        fitting = [found for each in wanted if isinstance(found := shape.read(rules, cards, each), Meld)]
        if len(fitting) == 1:
            return fitting[0]
    found = shape.read(rules, cards, kind or None)
    return misshapen(table, found) if isinstance(found, str) else found


def misshapen(table: Table, rule: str) -> Refusal:
    return Refusal(rule, _AMBIGUOUS if rule == shape.UNCLEAR and table.rules.wild else "")


def credited(meld: Meld, seat: int) -> Meld:
    """The meld with its new cards marked as laid by this seat."""
    return meld._replace(cards=tuple([card._replace(by=seat) if card.by == NOBODY else card for card in meld.cards]))


def duty_left(table: Table, step: Step) -> Duty | Refusal | None:
    """What the turn still owes for a take after this move, or why the move neglects it."""
    duty = table.laying.duty
    if duty is None:
        return None
    rank, pays = table.rules.melds.face(duty.card).rank, duty.laid or duty.card in step.played
    each = [newly_laid(meld) for meld in step.melds]
    with_it = [group for group in each if duty.laid or any(laid.card == duty.card for laid in group)]
    naturals = max([_naturals_with(duty, rank, group) for group in with_it], default=0)
    if pays and (naturals >= duty.naturals or table.rule("draw.top_card_alone", step)):
        return None
    if step.verb == "layoff" and could_close(table, table.melds[step.index]) and is_closed(table, step.melds[0]):
        return duty._replace(naturals=max(0, duty.naturals - _naturals_with(duty, rank, each[0])), laid=pays)
    if pays:
        return Refusal("draw.naturals_needed")
    return owed(table) if duty.at_once else duty


def _naturals_with(duty: Duty, rank: int, group: tuple[MeldCard, ...]) -> int:
    """Those of the rank, besides the card taken. In a meld of wilds alone, the wilds of its own rank count."""
    others = list(group)
    if not duty.laid and (taken := next((laid for laid in others if laid.card == duty.card), None)):
        others.remove(taken)
    return sum([laid.card.rank == rank if not laid.rank else laid.rank == rank and not laid.wild for laid in others])


def is_closed(table: Table, meld: Meld) -> bool:
    return meld.kind == SET and len(meld.cards) >= (table.rules["melds.closes_at"] or ENDLESS)


def could_close(table: Table, meld: Meld) -> bool:
    """Whether the cards owed for a take may close this set, and go on to begin another."""
    duty = table.laying.duty
    if not (duty and table.rules["melds.closes_at"]):
        return False
    return meld.kind == SET and meld.cards[0].rank == duty.card.rank and not is_closed(table, meld)
