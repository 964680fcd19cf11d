"""Mistakes in the order of play, the pile and the stock."""

from conformance.reference_engine import ReferenceEngine
from reference_impl import packed, turn
from reference_impl.checks import lookahead
from reference_impl.ending import hand
from reference_impl.melds import finding
from reference_impl.play import cards, effects, flow
from reference_impl.steps import Refusal, Step
from reference_impl.table import PLAY, START, UPCARD_OFFER
from tests.faulty.harness import NO, misread, patched

STOCK = "stock.runs_out_at stock.runs_out stock.then stock.refills"
TAKE = "draw.pickup draw.must_play"

misread("Duty after a take", "thrown straight back", "rummy", "draw.may_throw_back", "draw { may_throw_back: yes }")
misread("Duty after a take", "buried card not played", "rummy-500", "draw.must_play", "draw { must_play: never }")
misread("Stock end", "top discard kept wrongly", "rummy", "stock.keep_top", "stock { keep_top: yes }")
misread("Stock end", "top discard swallowed", "three-thirteen", "stock.keep_top", "stock { keep_top: no }")
misread("Stock end", "one turn early", "gin", STOCK, "stock { runs_out_at: 3 }")
misread("Stock end", "one turn late", "gin", STOCK, "stock { runs_out: when_drawn_from }")
misread("Wrong number drawn", "two cards", "rummy", "draw.cards", "draw { cards: 2 }")
misread("Turn order", "one meld a turn", "rummy", "melds.per_turn", "melds { per_turn: 1 }")
misread("Rotation", "the deal never moves", "rummy", "deal.next_dealer", "deal { next_dealer: dealer }")


def misses_going_out(verb, form):
    @patched("Going out missed", form, "rummy", "going_out.empty_hand going_out.last_card", effects, "apply")
    def apply(real, table, step):
        if step.verb != verb or table.hand_after(step):
            real(table, step)
        elif verb == "discard":
            table.hands[table.seat], table.pile = 0, table.pile + step.cards
            flow.end_turn(table)
        else:
            cards.lay(table, step)


misses_going_out("meld", "after a meld")
misses_going_out("layoff", "after a lay-off")
misses_going_out("discard", "after a discard")


def out_of_phase(form, game, right, verb, actual, pretended):
    @patched("Phase or turn", form, game, right, turn, "check")
    def check(real, table, move):
        if move.verb == verb and table.phase == actual:
            table = table.copy()
            table.phase = pretended
        return real(table, move)


out_of_phase("two draws", "rummy", "turn.order", "draw", PLAY, START)
out_of_phase("meld before the draw", "rummy", "turn.order", "meld", START, PLAY)
out_of_phase("discard before the draw", "rummy", "turn.order", "discard", START, PLAY)
out_of_phase("draw during the upcard offer", "gin", "deal.upcard", "draw", UPCARD_OFFER, START)


@patched("Phase or turn", "two discards", "rummy", "turn.order turn.cards_held", turn, "check")
def discards_again(real, table, move):
    if move.verb == "discard" and table.phase == START and any(table.turns):
        last = table.next_seat.index(table.seat)
        if packed.has(table.hands[last], move.cards[0]):
            table.seat, table.phase = last, PLAY
    return real(table, move)


def refuses_deep_takes(form, usable):
    @patched("Legal take refused", form, "rummy-500", TAKE, turn, "check")
    def check(real, table, move):
        step = real(table, move)
        return NO if move.count > 1 and isinstance(step, Step) and not usable(table, step) else step


def exactly_two_naturals(table, step):
    held = packed.unpack(table.hands[table.seat])
    return sum(card.rank == step.cards[0].rank for card in held) <= 2


refuses_deep_takes("exactly two naturals demanded", exactly_two_naturals)
refuses_deep_takes(
    "a lay-off not counted as use",
    lambda table, step: any(finding.melds_in(table.rules.melds, table.hand_after(step), step.cards[0])),
)


@patched("Stock end", "stalls", "rummy", STOCK, hand, "stock_spent")
def plays_on(real, table):
    pass


def leaves_in_hand(verb, form, right):
    @patched("Cards lost or copied", form, "rummy", right, cards, "lay")
    def lay(real, table, step):
        real(table, step)
        if step.verb == verb:
            table.hands[table.seat] = packed.add(table.hands[table.seat], step.cards[-1])


leaves_in_hand("meld", "left in hand after a meld", "turn.cards_held melds.shape")
leaves_in_hand("layoff", "left in hand after a lay-off", "turn.cards_held melds.layoff")


@patched("Cards lost or copied", "a refused meld costs a card", "rummy", "turn.cards_held melds.shape", turn, "check")
def removes_before_checking(real, table, move):
    step = real(table, move)
    if move.verb == "meld" and isinstance(step, Refusal) and step.rule == "melds.shape":
        table.hands[table.seat] = packed.remove(table.hands[table.seat], move.melds[0][0].card)
    return step


@patched("Cards lost or copied", "a refused discard lifts the ban", "gin", "draw.may_throw_back", turn, "check")
def forgets_the_card_taken(real, table, move):
    step = real(table, move)
    if isinstance(step, Refusal) and step.rule == "draw.may_throw_back":
        table.taken = None
    return step


@patched("List and handler disagree", "an unlisted throw-back is accepted", "gin", "draw.may_throw_back", turn, "check")
def handler_is_lax(real, table, move):
    if move.verb == "discard":
        table = table.copy()
        table.taken = None
    return real(table, move)


@patched(
    "List and handler disagree",
    "lay-offs are not listed",
    "rummy",
    "melds.layoff melds.layoff_on",
    ReferenceEngine,
    "answer",
)
def list_is_short(real, engine, request):
    reply = real(engine, request)
    return {"moves": [move for move in reply["moves"] if "layoff" not in move]} if "moves" in reply else reply


@patched("Wrong number drawn", "no replacement for a red three", "canasta", "cards.laid_aside", effects, "apply")
def not_replaced(real, table, step):
    if step.verb == "draw" and table.stock[1:] and table.stock[0] in table.rules.laid_aside:
        cards.receive(table, table.seat, table.stock[:1])
        table.stock, table.phase, table.source = table.stock[1:], PLAY, "draw"
    else:
        real(table, step)


@patched(
    "Dead end",
    "a swap that strands the joker",
    "german-rummy",
    "melds.freed_wild turn.dead_end",
    lookahead,
    "unless_dead_end",
)
def no_looking_ahead(real, table, step):
    return step if step.verb == "swap" else real(table, step)


@patched("Rotation", "the dealer leads", "rummy", "deal.next_dealer turn.order", flow, "start_hand")
def dealer_leads(real, table):
    real(table)
    table.seat = table.dealer
