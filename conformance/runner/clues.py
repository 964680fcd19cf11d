"""Which rules a step leans on: those that the suite names for it, and those that its move suggests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from conformance.protocol import parsed
from conformance.runner.compare import Difference
from conformance.runner.replay import Moment
from conformance.suite import TABLE_KEYS, Accept, Deadwood, IsMeld, Json, Legal, Refuse, Start, Step
from reference_impl import packed
from reference_impl.table import Outcome, Table
from rummy_dsl.cards import ACE, SUIT_LETTERS
from rummy_dsl.notation import Laid, Move, parse_laid

_NAMED, _SUGGESTED, _FADE = 1.0, 0.8, 0.95  # How much a clue weighs, and how much less each later one does.
_MATCH_RULES = ("match.target", "match.rounds", "match.eliminated", "match.ends_when")
_NEAR_THE_END = 3  # Cards left to draw.
_ASPECTS = {Start: "start", Refuse: "refused", Legal: "accepted", IsMeld: "meld", Deadwood: "deadwood"}
_CARD_RULES = ("cards.wild", "melds.wilds", "melds.naturals", "melds.ace")
_BY_VERB = {
    "deal": ("deal.cards", "pack.decks", "pack.jokers"),
    "shuffle": ("stock.keep_top", "stock.refill", "stock.new_upcard"),
    "draw": ("turn.order",),
    "take": ("draw.pickup", "draw.must_play", "draw.cannot_take", "draw.naturals_needed"),
    "pass": ("buy.allowed", "deal.upcard"),
    "buy": ("buy.allowed", "buy.per_hand"),
    "meld": ("melds.shape", "opening.points", "opening.contract"),
    "layoff": ("melds.layoff", "melds.layoff_on", "opening.layoffs"),
    "swap": ("melds.swap_wilds", "melds.freed_wild"),
    "discard": ("turn.order",),
    "knock": ("knock.allowed",),
    "drop": ("drop.allowed",),
}
_MOVES_CARDS = {
    "deal": (
        "deal.hand_size",
        "deal.extra_card",
        "deal.upcard",
        "deal.indicator",
        "pack.decks",
        "pack.jokers",
    ),
    "shuffle": ("stock.keep_top", "stock.refill", "stock.new_upcard"),
    "draw": ("draw.cards",),
    "take": ("draw.pickup", "draw.pile_cards", "draw.also_draw"),
    "buy": ("buy.penalty_cards",),
    "layoff": ("melds.layoff", "turn.cards_held"),
    "swap": ("melds.swap_wilds",),
    "knock": ("knock.last_turns",),
    "drop": ("drop.allowed",),
}

Hint = tuple[str, str]  # A rule and a detail.


class Clue(NamedTuple):
    rule: str
    aspect: str
    """What about the step it bears on: `accepted`, `refused`, `cards`, `turn`, `hand_end`, `scores`..."""
    detail: str = ""
    """Clues for one rule that differ here are counted apart."""


def aspects(step: Step) -> tuple[str, ...]:
    """All that a step shows to be right when it passes."""
    if not isinstance(step, Accept):
        return (_ASPECTS[type(step)],)
    ended = step.state.get("next") in ("deal", "over")
    return (
        "accepted",
        "hand_end",
        "refill",
        *(("scores", "match_end", "winners", "totals") if ended else ("cards", "turn")),
    )


def aspect_of(step: Step, differences: Sequence[Difference]) -> str:
    """What went wrong first, since the rest of a state follows from it."""
    if not isinstance(step, Accept):
        return aspects(step)[0]
    wrong = {difference.key: difference for difference in differences}
    if "ok" in wrong:
        return "accepted"
    if "next" in wrong and {wrong["next"].expected, wrong["next"].got} != {"deal", "over"}:
        return "hand_end" if "move" in wrong["next"][1:] else "refill"
    if wrong.keys() & {"hands", "stock", "discard", "melds", "aside"}:
        return "cards"
    order = {"turn": "turn", "scores": "scores", "next": "match_end", "winners": "winners"}
    return next((aspect for key, aspect in order.items() if key in wrong), "totals")


def clues(moment: Moment, aspect: str, in_force: Collection[str]) -> dict[Clue, float]:
    """The rules that would explain a fault in this aspect of a step, each with its weight."""
    named = f"named {moment.step.move.partition(' ')[0]}" if isinstance(moment.step, Refuse) else "named"
    found = {Clue(rule, aspect, named): _NAMED * _FADE**i for i, rule in enumerate(_named(moment.step, aspect))}
    suggested = [(rule, detail) for rule, detail in _suggested(moment, aspect, in_force) if rule in in_force]
    if aspect in ("accepted", "refused", "cards"):
        suggested += [(rule, "after its refusal") for rule in moment.refused]  # Which should have changed nothing.
    order = list(dict.fromkeys(rule for rule, _ in suggested))
    for rule, detail in suggested:
        found[Clue(rule, aspect, detail)] = _SUGGESTED * _FADE ** order.index(rule)
    return found


def _named(step: Step, aspect: str) -> Sequence[str]:
    if isinstance(step, Refuse):
        return step.rules
    if not isinstance(step, Accept) or aspect == "accepted":
        # The limit gives a finer clue of its own, and a score cannot make a move illegal.
        return [rule for rule in step.rules if not rule.startswith(("score.", "match.", "knock.limit"))]
    if aspect == "cards":
        return [rule for key in TABLE_KEYS for rule in step.blame.get(key, ())]
    if aspect in ("hand_end", "match_end"):
        ends = "endings." if aspect == "hand_end" else _MATCH_RULES
        return [rule for rule in step.blame.get("next", ()) if rule.startswith(ends)]
    return step.blame.get(aspect, ())


def _suggested(moment: Moment, aspect: str, in_force: Collection[str]) -> Iterator[Hint]:
    step = moment.step
    if isinstance(step, IsMeld):
        yield from _of_meld([parse_laid(card) for card in step.cards], str(step.valid))
        yield "melds.shape", str(step.valid)
    elif isinstance(step, Deadwood):
        yield "deadwood.least", ""
        yield from _of_hand(step.cards)
        yield from _of_values(step.cards)
    elif isinstance(step, Refuse) and step.move.startswith("knock"):
        yield from _of_knock_over_the_limit(step, moment.table)
        yield from _of_hand(_held(moment.before))
    elif isinstance(step, Start):
        yield "players", str(step.players)
    elif isinstance(step, Accept):
        move = parsed(step.move)
        if aspect == "accepted":
            yield from _of_move(move, moment)
        elif aspect == "hand_end":
            yield from _of_ending(move, moment, step.state.get("next", ""), in_force)
        elif aspect == "scores":
            yield from _of_scores(move, moment, in_force)
        else:
            yield from ((rule, move.verb) for rule in _of_effects(move, moment, step.state, aspect))


def _of_move(move: Move, moment: Moment) -> Iterator[Hint]:
    before, verb = moment.before, move.verb
    if verb == "meld" and _must_open(moment.table) and any(laid.rank for meld in move.melds for laid in meld):
        yield "cards.wild_counts_as", "opening"
    for meld in move.melds if verb != "layoff" else ():
        yield from _of_meld(meld, verb)
    if verb == "layoff" and move.index in range(len(before.get("melds", ()))):
        yield from _of_layoff(move.melds[0], [*map(parse_laid, before["melds"][move.index])])
    if verb in ("meld", "layoff", "discard") and _empties_hand(move, before):
        yield "going_out.last_card", verb
    if verb in ("discard", "knock") and moment.last_move.startswith("take"):
        thrown_back = moment.table and move.cards == (moment.table.taken,)
        yield "draw.may_throw_back", f"{verb} of the card taken" if thrown_back else verb
    if verb == "knock":
        yield from _of_knock(move, moment)
    if verb == "discard" and moment.table:
        yield from _of_knock_declined(moment.table)
    if verb == "meld" and len(move.melds) > 1:
        yield from ((rule, "several") for rule in ("opening.points", "opening.contract"))
    if verb == "meld" and (len(move.melds) > 1 or (moment.table and moment.table.laying.melds)):
        yield "melds.per_turn", "more than one"
    if verb in ("draw", "take") and moment.last_move.startswith(("deal", "pass")):
        yield "deal.upcard", verb
    if verb in ("draw", "take") and before.get("stock") == 0:
        yield "stock.runs_out", verb
    yield from ((rule, verb + "s" * (move.count > 1)) for rule in _BY_VERB[verb])


def _of_meld(cards: Sequence[Laid], detail: str) -> Iterator[Hint]:
    ranks = [*map(_rank, cards)]
    is_set = len(set(ranks)) == 1
    if any(laid.rank or laid.card.suit is None for laid in cards):
        yield from ((rule, f"{detail} {is_set}") for rule in ("cards.wild", "melds.wilds", "melds.naturals"))
    if not is_set and ranks != sorted(ranks) and ranks[:-1] != sorted(ranks)[1:]:
        yield "melds.shape", f"{detail} out of order"
    if ACE in ranks and not is_set:
        yield "melds.ace", f"{detail} {2 in ranks}"
    if is_set and len({laid.card for laid in cards}) < len(cards):
        yield "melds.repeat_suits", detail
    if len(cards) != 3:
        yield "melds.set_size" if is_set else "melds.run_size", f"{detail} {len(cards)}"


def _of_layoff(added: Sequence[Laid], meld: Sequence[Laid]) -> Iterator[Hint]:
    if any(card.rank or card.card.rank == ACE for card in added):
        yield from (hint for hint in _of_meld([*meld, *added], "layoff") if hint[0] in _CARD_RULES)
    below = _rank(added[0]) < _rank(meld[0])
    yield "melds.layoff", f"{len(added) > 1} {len(meld) > 3} {below}"


def _rank(laid: Laid) -> int:
    return laid.rank or laid.card.rank


def _of_knock(move: Move, moment: Moment) -> Iterator[Hint]:
    if not move.cards:
        yield from (("knock.without_discard", "bare"), ("knock.at", "bare"))
    if not moment.table:
        yield "knock.limit", ""
        return
    solver, hand = moment.table.rules.solver, moment.table.hands[moment.table.seat]
    shown = moment.outcome.shown[moment.table.seat] if moment.outcome and moment.outcome.shown else None
    shown = shown or solver.arrangement(packed.without(hand, move.cards))
    yield "knock.limit", str(shown.points)
    if not move.melds:
        yield "deadwood.least", ""
    if move.cards and shown.points and solver.discards_within(hand, shown.points - 1):
        yield "knock.allowed", "not the best"
    yield from _of_hand(_held(moment.before))


def _of_knock_over_the_limit(step: Refuse, table: Table | None) -> Iterator[Hint]:
    """A higher limit lets through every knock of some counts, and none of the rest."""
    move = parsed(step.move)
    if table and "knock.limit" in step.rules and not move.melds:
        yield "knock.limit", str(table.rules.solver.least(packed.without(table.hands[table.seat], move.cards)))


def _of_knock_declined(table: Table) -> Iterator[Hint]:
    if table.rules.knock_at == "end_of_turn":
        for limit in {0, table.knock_limit or 0}:
            if table.rules.solver.discards_within(table.hands[table.seat], limit):
                yield "knock.allowed", f"declined at {limit}"


def _of_hand(cards: Collection[str]) -> Iterator[Hint]:
    """What would change how a hand is arranged."""
    for ranks in ("QKA", "KA2"):
        if any(all(rank + suit in cards for rank in ranks) for suit in SUIT_LETTERS):
            yield "melds.ace", ranks


def _of_scores(move: Move, moment: Moment, in_force: Collection[str]) -> Iterator[Hint]:
    hands: list[list[str]] = moment.before.get("hands", [])
    melds = [*moment.before.get("melds", ()), *([str(card) for card in meld] for meld in move.melds)]
    outcome = moment.outcome
    if any("=" in card for meld in melds for card in meld):
        yield "cards.wild_counts_as", ""
    if any({"A", "2"} <= {card[0] for card in meld} for meld in melds):
        yield "cards.value", "low ace"
    if outcome and outcome.shown:
        yield from _of_showdown(outcome)
        yield from (hint for hand in hands for hint in _of_hand(hand))
        yield from ((rule, "lay-off") for rule, _ in _of_hand([card for hand in hands for card in hand]))
    elif not (outcome and outcome.void):
        held = Counter(card for hand in hands for card in hand) - Counter(_played(move))
        yield from _of_values(held)
        yield from _of_values([card for meld in melds for card in meld], "laid ")
    if outcome and outcome.ending in ("stock", "stalemate"):
        yield "stock.then", ""
    lines = [line.rule for line in outcome.lines] if outcome else in_force
    yield from ((rule, "") for rule in lines if rule.startswith("score."))


def _of_showdown(outcome: Outcome) -> Iterator[Hint]:
    shown = [hand for hand in outcome.shown if hand]
    if laid_off := [index for hand in shown for index, _ in hand.laid_off]:
        yield from (("knock.layoffs", detail) for detail in ["", *["chained"] * (len(set(laid_off)) < len(laid_off))])
    if len({hand.points for hand in shown}) < len(shown):
        yield from ((line.rule, "tie") for line in reversed(outcome.lines))
    yield "deadwood.least", ""
    yield from _of_values([str(card) for hand in shown for card in hand.loose])


def _of_values(cards: Collection[str], where: str = "") -> Iterator[Hint]:
    """A wrong value shows just where a card of its rank does."""
    for rank in sorted({"JK" if card.startswith("JK") else card[0] for card in cards}):
        yield "cards.value", where + rank


def _of_ending(move: Move, moment: Moment, expected: str, in_force: Collection[str]) -> Iterator[Hint]:
    table, rules = moment.table, []
    if _empties_hand(move, moment.before):
        rules += ["going_out.empty_hand", "going_out.last_card", *_MOVES_CARDS.get(move.verb, ["turn.cards_held"])]
    elif table and len(table.stock) - table.rules.runs_out_at <= _NEAR_THE_END:
        rules += ["stock.runs_out_at", "stock.runs_out"][:: 1 if expected == "move" else -1]
        yield from ((rule, f"{move.verb} {len(table.stock)} {expected}") for rule in rules)
        yield "stock.refills", f"{table.refills} {len(table.stock)}"
    rules += {"knock": ["knock.last_turns"], "drop": ["drop.allowed"]}.get(move.verb, [])
    rules += [*(rule for rule in in_force if rule.startswith("endings.")), "turn.order"]
    yield from ((rule, move.verb) for rule in rules)


def _of_effects(move: Move, moment: Moment, after: Json, aspect: str) -> Iterator[str]:
    before, verb = moment.before, move.verb
    if aspect == "match_end":
        yield from _MATCH_RULES
    elif aspect == "winners":
        yield from ("match.best_total", "match.winner")
    elif aspect == "totals":
        yield from (line.rule for line in moment.outcome.match_lines) if moment.outcome else ()
    elif aspect == "refill":
        yield from ("stock.refills", "stock.refill")
    elif verb == "deal" and moment.hands_dealt:
        yield from ("deal.next_dealer", *_MOVES_CARDS[verb])
    elif aspect == "turn":
        yield from _BY_VERB[verb] if verb in ("pass", "buy") else ()
        yield "turn.order"
    else:
        if verb != "deal" and after.get("stock", 0) > before.get("stock", 0):
            yield from _MOVES_CARDS["shuffle"]
        if any(after.get("aside", ())) and after["aside"] != before.get("aside"):
            yield "cards.laid_aside"
        yield from _MOVES_CARDS.get(verb, ("turn.cards_held",))


def _must_open(table: Table | None) -> bool:
    return bool(table and not table.has_opened(table.seat) and table.match.opening_points.of(table, table.seat))


def _held(state: Json) -> list[str]:
    hands: list[list[str]] = state.get("hands", [])
    return hands[state["turn"]] if state.get("turn") in range(len(hands)) else []


def _played(move: Move) -> list[str]:
    return [*map(str, move.cards), *(str(laid.card) for meld in move.melds for laid in meld)]


def _empties_hand(move: Move, before: Json) -> bool:
    return move.verb != "knock" and len(_held(before)) == len(_played(move)) > 0
