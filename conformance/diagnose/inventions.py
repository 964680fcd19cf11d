"""Rules that a draft lacks altogether and that might explain a miss: bans, endings and scores."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, product

from conformance.diagnose.dials import Dial
from conformance.diagnose.draft import INSTEAD, Draft
from conformance.diagnose.guesses import template
from conformance.diagnose.misses import Miss
from conformance.protocol import parsed
from conformance.suite import Accept, Case
from rummy_dsl import Variant, constants
from rummy_dsl.cards import JOKER
from rummy_dsl.model import features
from rummy_dsl.model.kinds import RANK_PLURALS
from rummy_dsl.model.verbs import PLAYER_VERBS
from rummy_dsl.model.vocabulary import TRUTH

Entry = dict[str, str]

_BANS = {
    "first_turn": "turn is 1",
    "before_opening": "not player.has_opened",
    "in_opening_turn": "not player.laid_earlier",
    "after_opening": "player.has_opened",
    "after_take": "player.took",
    "after_draw": "player.drew",
    "to_go_out": "move.goes_out",
    "with_one_card": "player.cards_in_hand is 1",
    "of_playable_card": "move.card.playable",
    "of_wild_card": "move.card.wild",
    "past_gin": "player.deadwood_after_discard is 0",
    "of_upcard": "upcard_showing",
    "at_all": "yes",
}
_FOR_GOOD = ("before_opening", "in_opening_turn", "at_all")
_COUNTED_BANS = {"early": "turn <= {n}", "late": "stock <= {n}", "deep": "count(move.cards) > {n}"}
_FORCED_GIN = {
    "move": "discard or knock",
    "when": "player.deadwood_after_discard is 0",
    "unless": "move.kind is knock and move.deadwood is 0",
}


def new_rules(variant: Variant, draft: Draft, case: Case, miss: Miss) -> Iterator[Draft]:
    if miss.subject in PLAYER_VERBS and miss.gap < 0:
        entries = _bans(variant, miss)
    elif miss.subject == "table" and miss.detail in PLAYER_VERBS:
        entries = _endings(variant, case, miss)
    elif miss.subject == "scores":
        entries = _scorings()
    else:
        return
    yield from map(draft.changed, entries)


def new_dials(variant: Variant, miss: Miss) -> Iterator[Dial]:
    if miss.subject in PLAYER_VERBS and miss.gap < 0:
        for (name, when), verbs in product(_COUNTED_BANS.items(), _verbs(miss)):
            yield template(_entry(variant, f"forbid.{name}_{miss.subject}", move=verbs, when=when), 1)
    elif miss.subject in ("scores", "totals"):
        yield from _bonuses(variant, miss.subject == "totals")


def _entry(variant: Variant, path: str, **fields: str) -> Entry:
    """An entry's lines, under a name that the variant does not use yet."""
    taken = {other.rpartition(".")[0] for other in variant.values}
    free = next(name for number in count(1) if (name := path if number == 1 else f"{path}_{number}") not in taken)
    return {f"{free}.{key}": text for key, text in fields.items() if text}


def _verbs(miss: Miss) -> list[str]:
    return [miss.subject, *(["meld or layoff"] if miss.subject in ("meld", "layoff") else [])]


def _bans(variant: Variant, miss: Miss) -> Iterator[Entry]:
    # With melds banned for good there is no game, and it is slow work to find that nothing can be laid.
    conditions = {name: when for name, when in _BANS.items() if miss.subject != "meld" or name not in _FOR_GOOD}
    for card in parsed(miss.detail).cards[:1]:
        rank = "jokers" if card == JOKER else str(card) if card.suit is None else RANK_PLURALS[card.rank - 1]
        conditions |= {f"of_{kind.lower()}": f"move.card in {kind}" for kind in (rank, str(card))}
    for (name, when), verbs in product(conditions.items(), _verbs(miss)):
        yield _entry(variant, f"forbid.{miss.subject}_{name}", move=verbs, when=when)
    if miss.subject in ("discard", "knock"):
        yield _entry(variant, "forbid.gin_is_forced", **_FORCED_GIN)
    if miss.subject in ("discard", "take") and isinstance(left := constants.value(variant, "stock.runs_out_at"), int):
        yield _entry(variant, "forbid.last_discard", move="discard", when=f"player.took and stock <= {left}")


def _endings(variant: Variant, case: Case, miss: Miss) -> Iterator[Entry]:
    """The guards that programs put on a hand that might never end."""
    verb = miss.detail
    played = [parsed(step.move).verb for step in case.script[: miss.step + 1] if isinstance(step, Accept)]
    hand = played[len(played) - played[::-1].index("deal") :]

    def counter(verb: str, when: str = "") -> Entry:
        fields = {"after": verb, "add": "1", "when": when, "lasts": "hand"}
        return {f"counters.{verb}s.{key}": text for key, text in fields.items() if text}

    guards = [(counter(verb), f"too_many_{verb}s", f"sum(everyone, player.{verb}s) is {hand.count(verb)}")]
    if verb == "take" and "discard" in hand:
        later = counter("discard") | counter(verb, "sum(everyone, player.discards) > 0")
        takes = hand[hand.index("discard") :].count(verb)
        guards.append((later, "too_many_takes", f"sum(everyone, player.takes) is {takes}"))
    if verb == "discard":
        fields = {"after": verb, "set": "if move.throws_back then 1 else 0", "lasts": "hand"}
        threw_back = {f"counters.threw_back.{key}": text for key, text in fields.items()}
        guards.append((threw_back, "all_throw_back", "all(everyone where player.threw_back is 1)"))
    for (counters, name, when), void in product(guards, ("yes", "")):
        yield counters | _entry(variant, f"endings.{name}", after=verb, when=when, void=void)


def _scorings() -> Iterator[Entry]:
    """Whole other ways to score, for bonuses to be added to."""
    counts = ("player.deadwood", "player.points_in_hand")
    for who, sign, points in product(("others", "losers", "everyone"), ("", "-"), counts):
        yield {"score": INSTEAD, "score.held.to": who, "score.held.points": sign + points}


def _bonuses(variant: Variant, of_match: bool) -> Iterator[Dial]:
    if of_match:
        for who, points in (("winner", "{n}"), ("everyone", "{n} * player.hands_won")):
            yield template(_entry(variant, "score.match_bonus", on="match", to=who, points=points), 1)
        return
    for name, fields in variant.entries("score").items():
        other = "points" if "multiply_by" in fields else "multiply_by"
        yield template({f"score.{name}.{other}": "{n}"}, 1)
    knocks = features.of(variant).has("knocking")
    terms = [name for name, term in variant.terms.items() if not term.parameters and term.body.type == TRUTH]
    if knocks:
        on, roles = "knock", ("knocker", "winner", "defender")
        conditions = ["", "knocker is winner", "upcard in spades", *terms]
    else:
        on, roles = "going_out", ("winner", "losers", "everyone")
        conditions = ["", "not winner.laid_earlier", "not winner.discarded", "not player.has_opened", *terms]
    for who, when, field in product(roles, conditions, ("points", "multiply_by")):
        name = "score.bonus" if field == "points" else "score.multiplier"
        yield template(_entry(variant, name, on=on, to=who, when=when, **{field: "{n}"}), 1)
