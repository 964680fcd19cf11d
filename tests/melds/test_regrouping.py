"""The best regrouping: worked results, brute force on small tables, and the short cut against its twin on larger."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_impl import packed
from reference_impl.fast import regrouping as fast
from reference_impl.melds import shape
from reference_impl.melds.limits import limits_of
from reference_impl.melds.regrouping import best_regrouping
from reference_impl.shapes import Span
from rummy_dsl.cards import JOKER, SKIP, card_of, parse_card
from rummy_dsl.model.pack import Pack
from tests.melds import brute
from tests.melds.strategies import meld_rules, some_cards
from tests.melds.tables import JOKERS, PLAIN, TWOS, at_least, hand, kind, laid, meld, melds, replace, written

TILES = replace(JOKERS, ace="low")
CORNER = replace(JOKERS, ace="round_the_corner")
ONE_WILD = replace(TILES, wilds=lambda naturals: Span(0, 1))
NO_WILD_LAST = replace(TILES, require=lambda meld: "melds.require.last" if meld.cards[-1].wild else None)


@pytest.mark.parametrize("short_cuts", [True, False])
@pytest.mark.parametrize(
    ("rules", "table", "held", "options", "after"),
    [
        (TILES, "4H 5H 6H", "9C", {}, None),
        (TILES, "4H 5H 6H", "", {}, None),
        (TILES, "", "4H 5H 6H 9C", {}, "4H 5H 6H"),
        (TILES, "4H 5H 6H 7H 8H", "6H", {}, "4H 5H 6H / 6H 7H 8H"),
        (TILES, "4H 5H 6H 7H", "4C 4S", {}, "5H 6H 7H / 4C 4H 4S"),
        (TILES, "4H 5H 6H", "4C 4S", {}, None),
        (TILES, "4H 5H 6H", "4H 4H", {}, None),
        (TILES, "4H JK=5H 6H", "5H 9C 9S", {}, "4H 5H 6H / 9C 9S JK=9"),
        (TILES, "4C 5C 6C / 4D 5D 6D / 4H 5H 6H", "5S", {}, "4C 4D 4H / 5C 5D 5H 5S / 6C 6D 6H"),
        (TILES, "JH QH KH", "AH", {}, None),
        (JOKERS, "JH QH KH", "AH 2H", {}, "JH QH KH AH"),
        (JOKERS, "AH 2H 3H 4H", "QH KH", {}, "2H 3H 4H / QH KH AH"),
        (CORNER, "JH QH KH", "AH 2H", {}, "JH QH KH AH 2H"),
        (ONE_WILD, "4H JK=5H 6H", "JK", {}, None),
        (NO_WILD_LAST, "4H 5H 6H", "JK", {}, "JK=3H 4H 5H 6H"),
        (TWOS, "3H 4H 2H=5H", "AH", {}, "AH 2H 3H 4H"),
        (PLAIN, "4H 5H 6H", "JK JK JK", {}, "4H 5H 6H / JK JK JK"),
        (TILES, "", "2C 3C 4C JK KD KS", {"keep": 2}, "2C 3C 4C JK=5C|JK=AC 2C 3C 4C"),
        (TILES, "", "2C 3C 5C JK KD KS", {}, "2C 3C JK=4C 5C"),
        (TILES, "", "2C 3C 5C JK KD KS", {"by_points": True}, "KD KS JK=K"),
        (TILES, "", "2C 3C 5C JK KD KS", {"holding": parse_card("KS")}, "KD KS JK=K"),
        (TILES, "4H 5H 6H", "7H 9C", {"holding": parse_card("9C")}, None),
        (TILES, "4H 5H 6H", "7H", {"holding": parse_card("3H")}, None),
        (TILES, "4H 5H 6H", "7H 4H", {"holding": parse_card("4H")}, None),
        (TILES, "4H 5H 6H", "7H 8H", {"keep": 1}, "4H 5H 6H 7H"),
        (TILES, "4H 5H 6H", "7H 8H", {"keep": 2}, None),
        (replace(TILES, pack=Pack(extras=(SKIP,))), "4H 5H 6H", "7H SP", {"keep": 1}, "4H 5H 6H 7H"),
        (replace(TILES, pack=Pack(extras=(SKIP,))), "4H 5H 6H", "7H SP", {"holding": SKIP}, None),
        (replace(TILES, laid_aside=kind("3H")), "4H 5H 6H", "3H 7H", {"holding": parse_card("3H")}, None),
        (replace(TILES, held_value=lambda card: 0), "4H 5H 6H", "7H", {"by_points": True}, "4H 5H 6H 7H"),
    ],
)
def test_worked_results(rules, table, held, options, after, short_cuts):
    rules = replace(rules, short_cuts=short_cuts)
    found = best_regrouping(rules, melds(rules, table) if table else [], hand(held), **options)
    assert " / ".join(map(written, found)) in after.split("|") if after else found is None


@pytest.mark.parametrize("short_cuts", [True, False])
def test_melds_that_need_not_change_come_back_as_they_were(short_cuts):
    rules = replace(TILES, short_cuts=short_cuts)
    text = "AH 2H 3H / 4H 5H 6H / 9C 9D 9S / TC TD TS / JC JD JS / 2S JK=3S 4S / 5D 6D 7D"
    *others, last = [each._replace(owner=1) for each in melds(rules, text)]
    *unchanged, changed = best_regrouping(rules, [last, *others], hand("4D"))
    assert (unchanged, written(changed)) == (others, "4D 5D 6D 7D")


def test_a_meld_that_grew_past_the_limit_on_wilds_must_be_taken_apart():
    rules = replace(ONE_WILD, limit_added_wilds=False)
    grown = shape.extend(rules, meld(rules, "4H JK=5H 6H"), laid("JK=7H"), 0)
    assert best_regrouping(rules, [grown], hand("3H")) is None
    assert grown not in best_regrouping(rules, [grown], hand("9C 9D 9S"))


def test_four_decks_of_five_suits_go_down_at_once():
    pack = Pack(4, (JOKER,) * 4, suits=tuple(range(5)))
    found = best_regrouping(replace(TILES, pack=pack), [], packed.pack(pack.cards))
    assert Counter(brute.cards_of(found)) == Counter(pack.cards)


def worth(rules, added, by_points):
    return by_points * sum(map(rules.held_value, added)), len(added)


def outcome(rules, table, held, options):
    """What the solver's answer is worth, once it is shown to be legal."""
    found = best_regrouping(rules, table, packed.pack(held), **options)
    if found is None:
        return None
    assert all(each in brute.readings(rules, brute.cards_of([each])) for each in found)
    before, after = Counter(brute.cards_of(table)), Counter(brute.cards_of(found))
    assert is_allowed(before, after, held, options)
    return worth(rules, list((after - before).elements()), options["by_points"])


def is_allowed(before, after, held, options):
    added = after - before
    named = options["holding"] is None or options["holding"] in added
    return before < after <= before + Counter(held) and named and len(held) - added.total() >= options["keep"]


def some_options(rng, held):
    holding = rng.choice([None, None, rng.choice(held or [None])])
    return {"by_points": rng.random() < 0.5, "holding": holding, "keep": rng.choice([0, 0, 0, 1, 2, 3])}


def for_the_short_cut(rules):
    sets, runs, *_ = rules.kinds
    kinds, wild = (sets, runs._replace(suits="same")), rules.wild | {JOKER}
    return replace(rules, kinds=kinds, wild=wild, wild_may_be_natural=False, require=None, false_joker=None)


def small_table(rules, rng):
    cards = some_cards(rng, rules, rng.randint(5, 8), 2)
    groups = brute.all_groups(rules, cards)
    table = rng.choice([group for group in groups if len(brute.cards_of(group)) < len(cards)] or [()])
    held, before = brute.less(cards, brute.cards_of(table)), Counter(brute.cards_of(table))
    for options in (some_options(rng, held), some_options(rng, held)):
        afters = [after for g in groups if is_allowed(before, after := Counter(brute.cards_of(g)), held, options)]
        best = max((worth(rules, list((a - before).elements()), options["by_points"]) for a in afters), default=None)
        assert outcome(rules, table, held, options) == best
        assert outcome(replace(rules, short_cuts=False), table, held, options) == best


def small_table_by_the_short_cut(rules, rng):
    small_table(for_the_short_cut(rules), rng)


def against_the_twin(rules, rng, cards, most_wilds):
    wilds = rng.choices(sorted(rules.wild), k=rng.randint(0, most_wilds))
    cards = [card for card in cards if card not in rules.wild] + wilds
    assert fast.serves(limits_of(rules), packed.pack(cards))
    rng.shuffle(cards)
    table = best_regrouping(rules, [], packed.pack(cards[4:])) or ()
    held = brute.less(cards, brute.cards_of(table))
    options = some_options(rng, held)
    assert outcome(rules, table, held, options) == outcome(replace(rules, short_cuts=False), table, held, options)


def larger_table(rules, rng):
    ranks, low, suits = rules.pack.ranks, rng.choice([-4, -3, -2, 0, 3]), rules.pack.suits[: rng.randint(2, 5)]
    pool = [card_of(ranks[(low + step) % len(ranks)], suit) for step in range(rng.randint(3, 7)) for suit in suits]
    pool *= rng.randint(1, 4)
    against_the_twin(for_the_short_cut(rules), rng, rng.sample(pool, min(len(pool), rng.randint(10, 16))), 3)


def one_long_suit(rules, rng):
    top = len(rules.pack.ranks)
    size = rng.choice([at_least(3), at_least(5), at_least(top - 1), Span(7, top + 1), Span(top + 1, top + 1)])
    suit = [card_of(rank, 2) for rank in rules.pack.ranks]
    cards = rng.sample(suit, top - rng.randint(0, 2)) + rng.sample(suit[:2] + suit[-2:], rng.randint(0, 2))
    against_the_twin(replace(for_the_short_cut(rules), run_size=size), rng, cards, 1)


@pytest.mark.parametrize("examples", [90, pytest.param(1500, marks=pytest.mark.long)])
@pytest.mark.parametrize("check", [small_table, small_table_by_the_short_cut, larger_table, one_long_suit])
def test_under_random_rules(check, examples):
    @settings(max_examples=examples)
    @given(meld_rules(), st.integers(0, 2**32))
    def holds(rules, seed):
        check(rules, random.Random(f"{seed} {rules.ace} {rules.kinds} {rules.pack}"))

    holds()
