"""Arguments about what makes a meld, and what its cards are worth."""

from __future__ import annotations

import math
from itertools import product

from conformance.equivalence.arguing import Change, Reason, about, hands_of
from conformance.interpreter import Meld, MeldCard, Rules
from rummy_dsl import constants, printer
from rummy_dsl.cards import ACE, FALSE_JOKER, JOKER, Card
from rummy_dsl.model import features


@about("cards.value")
def _same_card_values(change: Change) -> Reason:
    return change.keeps(_card_values) and "Every card of the pack keeps its value, held and melded."


@about("cards.wild_counts_as")
def _melds_have_no_value(change: Change) -> Reason:
    def never_valued(rules: Rules) -> bool:
        words = rules.match.words_in("")
        by_card = "value" in words and words & {"cards", "card", "cards_laid", "cards_laid_off"}
        return rules.match.never("opening.points") and not (by_card or words & {"points", "points_laid"})

    return change.always(never_valued) and "No rule looks at the value of a card in a meld."


@about("melds.ace")
def _no_aces(change: Change) -> Reason:
    wraps = any("round_the_corner" in features.of(each).values("melds.ace") for each in change.both)
    return not wraps and change.always(lambda rules: ACE not in rules.pack.ranks) and "The pack has no aces."


@about("melds.swap_wilds")
def _no_swaps(change: Change) -> Reason:
    never = not any(features.of(each).has("swapping") for each in change.both)
    return never and "There are no runs, or no sets, to swap a wild out of."


@about("opening.contract")
def _any_set_opens(change: Change) -> Reason:
    def only_sets(rules: Rules) -> bool:
        return rules["opening.more_melds"] and [kind.name for kind in rules.melds.kinds if kind.size] == ["set"]

    contracts = {printer.expression(each.values["opening.contract"]) for each in change.both}
    has_a_minimum = all(isinstance(n, int) and n > 0 for n in features.of(change.variant).values("opening.points"))
    holds = contracts <= {"no", "1 set"} and has_a_minimum and change.always(only_sets)
    return holds and "Every meld is a set, so every opening holds one anyway."


@about("melds.set_size", "melds.run_size", "melds.naturals", "melds.wilds", "melds.kinds.*.size")
def _same_melds(change: Change) -> Reason:
    # A meld that outgrows the limits on wilds is still held to the sizes.
    always_limited = constants.value(change.variant, "melds.wild_limits") == "always"
    same = change.keeps(lambda rules: _mixes(rules, always_limited or not change.mutant.path.endswith("size")))
    return same and "The pack holds no group of cards that is a meld under one rule and not under the other."


@about("melds.wild_limits")
def _limits_never_bind(change: Change) -> Reason:
    def can_be_broken(rules: Rules) -> bool:
        pairs = product(allowed := _mixes(rules), _mixes(rules, limited=False) - allowed)
        return any(old[0] == new[0] and old[1] <= new[1] and old[2] <= new[2] for old, new in pairs)

    safe = change.always(lambda rules: not can_be_broken(rules))
    return safe and "No card added to a meld can break the limits on naturals and wilds."


@about("melds.wild_may_be_natural")
def _only_jokers(change: Change) -> Reason:
    only_jokers = change.always(lambda rules: rules.wild <= {JOKER})
    return only_jokers and "Only jokers are wild, and a joker has no rank or suit of its own to stand for."


@about("melds.sets_per_rank")
def _one_set_a_rank(change: Change) -> Reason:
    def too_few(rules: Rules) -> bool:
        sizes = [kind.size.low for kind in rules.melds.kinds if kind.size and kind.ranks == "same"]
        return not rules.wild and all(_most_of_a_rank(rules, twins=True) < 2 * size for size in sizes)

    return change.always(too_few) and "The pack holds too few cards of any rank for a second set of it."


@about("melds.closes_at")
def _closed_to_no_effect(change: Change) -> Reason:
    game = features.of(change.variant)

    def no_card_to_spare(rules: Rules) -> bool:
        """Beside a set on the table and the card that was taken."""
        return not rules.wild and _most_of_a_rank(rules, twins=True) < _smallest_set(rules) + 2

    def closed_when_laid(rules: Rules) -> bool:
        """So that no lay-off closes a set."""
        return bool(0 < (rules["melds.closes_at"] or 0) <= _smallest_set(rules))

    changed = hands_of(change.changed, like=change.variant)
    idle = game.always("melds.sets_per_rank", None) and (
        not game.has("duty")
        or (game.always("draw.naturals_needed", 0) and change.always(no_card_to_spare))
        or (game.always("melds.closes_at", None) and all(map(closed_when_laid, changed)))
    )
    return idle and "Any number of sets of a rank may be laid, and closing one never helps to lay a card taken."


def _smallest_set(rules: Rules) -> int:
    return int((rules["melds.set_size"] or [0])[0])


@about("melds.kinds.*.suits")
def _no_naturals_to_differ(change: Change) -> Reason:
    def shapes(rules: Rules) -> object:
        return [kind.suits == "same" if kind.of_wilds_alone else kind.suits for kind in rules.melds.kinds]

    return change.keeps(shapes) and "Only naturals must differ in suit, and this kind of meld has none."


@about("draw.cannot_take")
def _never_laid(change: Change) -> Reason:
    game = features.of(change.variant)
    if not game.has("duty") or game.has("free_take or buying"):
        return False
    for old, new in zip(hands_of(change.variant), hands_of(change.changed, like=change.variant), strict=True):
        barred = [rules.fixed.get("draw.cannot_take", constants.UNKNOWN) for rules in (old, new)]
        if constants.UNKNOWN in barred or any(
            _may_be_melded(old, card)
            for card in old.pack.known
            if old.is_of(card, barred[0]) != new.is_of(card, barred[1])
        ):
            return False
    return "A card taken must be laid, and no meld can hold any of those cards."


def _may_be_melded(rules: Rules, card: Card) -> bool:
    """False only where it is sure. `melds.require` is asked about one set, and so must read no more than the rank."""
    if card in rules.laid_aside or card not in rules.pack.cards:
        return False
    kinds = [kind for kind in rules.melds.kinds if kind.size and not kind.of_wilds_alone]
    by_rank = rules.match.words_in("melds.require.") <= {"meld", "rank"} and all(kind.ranks == "same" for kind in kinds)
    if card in rules.wild or not by_rank or not rules.melds.require:
        return True
    return any(not rules.melds.require(Meld(kind.name, (rules.melds.natural(card),) * 3, 3)) for kind in kinds)


@about("opening.touching_runs")
def _one_run_at_most(change: Change) -> Reason:
    game = features.of(change.variant)
    if not game.always("opening.more_melds", False) or not game.always("opening.or_else", None):
        return False
    contracts = [node for node, _ in constants.outcomes(change.variant, change.variant.values["opening.contract"], {})]
    runs = [
        [part.args[0].value for part in node.args if str(part.value).endswith(("run", "meld"))] for node in contracts
    ]
    holds = all(node.op == "contract" for node in contracts) and all(counts in ([], [1]) for counts in runs)
    return holds and "The first melds are just those of a contract, and none has two runs."


@about("opening.points")
def _same_openings(change: Change) -> Reason:
    before, after = (each.values["opening.points"] for each in change.both)
    pairs = zip(before.walk(), after.walk(), strict=False)
    moved = [(old, new) for old, new in pairs if (old.op, old.value) != (new.op, new.value)]
    if len(moved) != 1 or not any(moved[0][0] is node for node, _ in constants.outcomes(change.variant, before, {})):
        return False
    old, new = (node.value for node in moved[0])
    if not (isinstance(old, int) and isinstance(new, int)):
        return False
    values = [value for rules in hands_of(change.variant) for value in _card_values(rules)]
    step = math.gcd(*values)
    if step and min(old, new) > 0 and -(-old // step) == -(-new // step):
        return f"Every card's value is a multiple of {step}, so melds that reach {min(old, new)} reach {max(old, new)}."
    contracts = features.of(change.variant).values("opening.contract")
    met = max(old, new) <= min(values) and all(each and each is not constants.UNKNOWN for each in contracts)
    return met and f"There is always a contract to lay first, and any card of it is worth {max(old, new)}."


def _card_values(rules: Rules) -> list[int]:
    """The value of each card of the pack in hand, and in each way that it could lie in a meld."""
    cards = list(dict.fromkeys(rules.pack.cards))
    has_runs = any(kind.size and kind.ranks == "consecutive" for kind in rules.melds.kinds)
    may_be_low = has_runs and rules.melds.ace != "high"
    naturals = [card for card in cards if card not in rules.wild or (rules.melds.wild_may_be_natural and card != JOKER)]
    meant = [(card, (face := rules.melds.face(card)).rank, face.suit, False) for card in naturals]
    meant += product(sorted(rules.wild & set(cards)), rules.pack.ranks, (None, *rules.pack.suits), [True])
    laid = [MeldCard(*each) for each in meant]
    laid += [card._replace(low=True) for card in laid if may_be_low and card.rank == ACE and card.suit is not None]
    return [*map(rules.held.__getitem__, cards), *map(rules.laid_value, laid)]


def _most_of_a_rank(rules: Rules, twins: bool) -> int:
    jokers = 0 if JOKER in rules.wild else rules.pack.cards.count(JOKER)
    return rules.pack.cards.count(FALSE_JOKER) + max(jokers, len(rules.pack.suits) * (rules.pack.decks if twins else 1))


def _mixes(rules: Rules, limited: bool = True) -> set[tuple[str, int, int]]:
    """Each kind of meld, with each count of naturals and of wilds that the pack can make one from."""
    melds, ranks, found = rules.melds, len(rules.pack.ranks), set()
    most_wilds = sum(card in rules.wild for card in rules.pack.cards)
    for name, ranks_are, suits_are, sizes, own_naturals, own_wilds in rules.melds.kinds:
        has_two_aces = sizes is not None and sizes.high == ranks + 1
        longest = ranks + has_two_aces if ranks_are == "consecutive" else len(rules.pack.cards)
        most = _most_of_a_rank(rules, suits_are != "different") if ranks_are == "same" else longest
        for naturals, wilds in product(range(most + 1), range(most_wilds + 1)):
            alone = own_naturals is not None and own_naturals.high == 0
            wilds_fit = (own_wilds or melds.wilds(naturals)).holds(wilds) or (alone and not own_wilds)
            within = not limited or ((own_naturals or melds.naturals).holds(naturals) and wilds_fit)
            if within and sizes and sizes.holds(naturals + wilds) and naturals + wilds <= longest:
                found.add((name, naturals, wilds))
    return found
