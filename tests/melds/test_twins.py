"""Every answer equals the brute-force twin's, under random rules."""

import random
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_impl import packed
from reference_impl.melds import arranging, finding, groups, shape
from reference_impl.melds.solver import Solver
from reference_impl.shapes import NOBODY, Meld, Span
from rummy_dsl.cards import DECK, JOKER, card_of
from rummy_dsl.notation import Laid
from tests.melds import brute
from tests.melds.strategies import contracts, meld_rules, some_cards, some_demand
from tests.melds.tables import PLAIN, at_least, replace


def by_the_rule_of_most_naturals(readings):
    fewest = min(meld.wilds for meld in readings)
    best = [meld for meld in readings if meld.wilds == fewest]
    kinds = {meld.kind for meld in best} & {"set", "run"}
    best = [meld for meld in best if meld.kind in kinds] or best
    return best[0] if len(best) == 1 else "cards.wild"


def assert_verdict(verdict, readings):
    if readings:
        assert verdict == by_the_rule_of_most_naturals(readings)
    else:
        assert isinstance(verdict, str) and verdict != "cards.wild"


def a_table(rng, rules, most):
    melds = sorted(brute.all_melds(rules, some_cards(rng, rules, 6, 2)), key=repr)
    return rng.sample(melds, min(most, len(melds)))


def assert_sound(rules, cards, arrangement):
    laid = brute.cards_of(arrangement.melds) + [card.card for _, card in arrangement.laid_off]
    assert Counter(laid) + Counter(arrangement.loose) == Counter(cards)
    assert all(meld in brute.readings(rules, brute.cards_of([meld])) for meld in arrangement.melds)
    assert brute.counts(rules, arrangement.melds)
    assert arrangement.points == sum(map(rules.held_value, arrangement.loose))


def reading(rules, rng):
    cards = some_cards(rng, rules, rng.randint(1, 5), 4)
    readings = brute.readings(rules, cards)
    assert_verdict(shape.read(rules, [Laid(card) for card in cards]), readings)
    assert shape.is_meld(rules, cards) == bool(readings)


def writing(rules, rng):
    for meld in a_table(rng, rules, 10):
        verdict = shape.read(rules, rng.sample(meld.written, len(meld.cards)), meld.kind)
        assert verdict == meld


def listing(rules, rng):
    cards = some_cards(rng, rules, 7)
    expected = brute.all_melds(rules, cards)
    found = list(finding.melds_in(rules, packed.pack(cards)))
    assert Counter(found) == Counter(expected)
    assert found == sorted(found, key=lambda meld: (meld.wilds, len(meld.cards)))
    card = rng.choice(cards)
    holding = [meld for meld in expected if card in brute.cards_of([meld])]
    assert Counter(finding.melds_in(rules, packed.pack(cards), card)) == Counter(holding)
    points = rng.randint(1, 30)
    dear = [meld for meld in expected if sum(map(rules.laid_value, meld.cards)) >= points]
    assert Counter(finding.melds_in(rules, packed.pack(cards), points=points)) == Counter(dear)


def assert_lay_offs(rules, meld, cards, card):
    expected = []
    for some in brute.subsets(cards, 1):
        extensions = brute.extensions(rules, meld, some)
        assert_verdict(shape.extend(rules, meld, [Laid(card) for card in some], NOBODY), extensions)
        expected += [(some, after) for after in extensions]
    hand = packed.pack(cards)
    found = [((laid,), after) for laid, after in finding.additions(rules, meld, hand)]
    found += finding.longer_additions(rules, meld, hand)
    assert Counter((tuple(sorted(c.card for c in added)), after) for added, after in found) == Counter(expected)
    for added, after in found:
        assert shape.extend(rules, meld, [laid.written for laid in added], NOBODY) == after
    holding = [after for some, after in expected if card in some and len(some) > 1]
    assert Counter(after for _, after in finding.longer_additions(rules, meld, hand, card)) == Counter(holding)


def laying_off(rules, rng):
    cards = some_cards(rng, rules, 9)
    melds = sorted(brute.all_melds(rules, cards[-5:]), key=repr)
    for meld in rng.sample(melds, min(2, len(melds))):
        hand = rng.sample(cards, min(5, len(cards)))
        assert_lay_offs(rules, meld, hand, hand[0])


def long_runs(rules, rng):
    ranks, top = rules.pack.ranks, len(rules.pack.ranks)
    rules = replace(rules, run_size=rng.choice([at_least(3), Span(3, top + 1)]), laid_aside=frozenset())
    start, wilds = rng.choice([0, 1, 1, 5]), sorted(rules.wild) or [JOKER]
    cards = [card_of(ranks[(start + step) % top], 2) for step in range(top + 1)]
    for at in rng.sample([0, 1, 6, -2, -1], rng.randint(0, 2)):
        cards[at] = rng.choice(wilds)
    for size in (top - 1, top, top + 1):
        assert_verdict(shape.read(rules, [Laid(card) for card in cards[:size]]), brute.readings(rules, cards[:size]))
    for meld in sorted(brute.readings(rules, cards[1:-2]), key=repr)[:2]:
        assert_lay_offs(rules, meld, [cards[0], *cards[-2:], wilds[0]], cards[0])


def deadwood(rules, rng):
    cards, solver = some_cards(rng, rules, rng.randint(3, 8)), Solver(rules)
    hand, least = packed.pack(cards), brute.least(rules, cards)
    assert solver.least(hand) == least[0]
    assert_sound(rules, cards, solver.arrangement(hand))
    every = [group for group in brute.all_groups(rules, cards) if brute.counts(rules, group)]
    best = [sorted(group, key=repr) for group in every if brute.weight(rules, cards, group)[0] == least[0]]
    found = [sorted(found.melds, key=repr) for found in solver.arrangements(hand, 100_000)]
    assert sorted(found, key=repr) == sorted(best, key=repr)


def knocking(rules, rng):
    cards, solver, limit = some_cards(rng, rules, rng.randint(3, 7), 2), Solver(rules), rng.choice([0, 0, 2, 10])
    hand = packed.pack(cards)
    discards = [card for card in sorted(set(cards)) if brute.may_show(rules, brute.less(cards, [card]), limit)]
    assert list(solver.discards_within(hand, limit)) == discards
    assert (solver.can_show(hand, limit) is not None) == brute.may_show(rules, cards, limit)
    assert solver.all_melded(hand) == brute.may_show(rules, cards, 0)


def defending(rules, rng):
    cards = some_cards(rng, rules, 11, 2)
    rng.shuffle(cards)
    melds = sorted(brute.all_melds(rules, cards[5:]), key=repr)
    table, cards = rng.sample(melds, min(2, len(melds))), cards[:5]
    defence = Solver(rules).defend(packed.pack(cards), table)
    assert (defence.points, len(defence.loose)) == brute.least_defending(rules, cards, table)
    assert_sound(rules, cards, defence)
    for index, meld in enumerate(table):
        if added := [card.written for at, card in defence.laid_off if at == index]:
            assert isinstance(shape.extend(rules, meld, added, 0), Meld)


def searching(rules, rng, contract):
    cards = some_cards(rng, rules, 8, rng.choice([2, 2, 3]))
    every = brute.all_groups(rules, cards)
    for wanted in ((), (), contract, contract):
        demand = some_demand(rng, cards, wanted)
        meeting = [group for group in every if brute.meets(rules, cards, group, demand)]
        found = list(groups.search(rules, packed.pack(cards), demand))
        assert bool(found) == bool(meeting), demand
        assert {frozenset(group) for group in found} <= {frozenset(group) for group in meeting}
        if meeting:
            most = max(sum(rules.laid_value(c) for meld in group for c in meld.cards) for group in meeting)
            assert any(groups.search(rules, packed.pack(cards), demand._replace(points=most)))
            assert not any(groups.search(rules, packed.pack(cards), demand._replace(points=most + 1)))


def one_pack_deadwood(rules, rng):
    sets, runs, *_ = rules.kinds
    rules = replace(PLAIN, ace=rules.ace, set_size=sets.size, run_size=runs.size, held_value=rules.held_value)
    low = rng.randrange(13)
    cards = rng.sample([card for card in DECK if (card.rank - low) % 13 < 5], 9)
    assert Solver(rules).least(packed.pack(cards)) == brute.least(rules, cards)[0]


def as_if_hands_were_large(rules, rng):
    """A large hand is searched under easier rules first, but brute force can check only a small one."""
    with patch.object(arranging, "LARGE_HAND", 0):
        for check in (deadwood, defending, one_long_run_melds):
            check(rules, rng)


def one_long_run_melds(rules, rng):
    start, size, wilds = rng.randrange(13), rng.randint(5, 13), sorted(rules.wild)[:1]
    cards = [card_of(rules.pack.ranks[(start + step) % len(rules.pack.ranks)], 2) for step in range(size)]
    for at in rng.sample(range(size), rng.randint(0, 4) * len(wilds)):
        cards[at] = wilds[0]
    if brute.readings(rules, cards):
        assert Solver(replace(rules, melds_count=True, needs=())).all_melded(packed.pack(cards))


CHECKS = [reading, writing, listing, laying_off, long_runs, deadwood, knocking, defending]
CHECKS += [one_pack_deadwood, as_if_hands_were_large]
EXAMPLES = [120, pytest.param(1000, marks=pytest.mark.long)]
seeds = st.integers(0, 2**32)


@pytest.mark.parametrize("examples", EXAMPLES)
@pytest.mark.parametrize("check", CHECKS)
def test_equals_brute_force(check, examples):
    @settings(max_examples=examples, deadline=None, derandomize=True)
    @given(meld_rules(), seeds)
    def holds(rules, seed):
        check(rules, random.Random(f"{seed} {rules.ace} {rules.kinds} {rules.pack}"))

    holds()


@pytest.mark.parametrize("examples", EXAMPLES)
def test_search_finds_a_group_exactly_when_brute_force_does(examples):
    @settings(max_examples=examples, deadline=None, derandomize=True)
    @given(meld_rules(), seeds, contracts)
    def holds(rules, seed, contract):
        searching(rules, random.Random(f"{seed} {rules.ace} {contract}"), contract)

    holds()
