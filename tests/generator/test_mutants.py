"""Mutants, and the arguments that some of them are equivalent."""

import pytest

from conformance import equivalence
from conformance.mutants import mutants
from rummy_dsl import load, loads

MOVING_DEAL = "deal { next_dealer: if void then dealer else left_of(dealer) }"
LATE_TONK = "endings { tonk { when: count(tonk_hands) is 2 } }"
THREES = "melds { require { no_threes: off } }"
TWICE = "score { twice { on: knock, to: winner, multiply_by: 2 } }"
SECOND_TURN = "going_out { only_if: player.turns_in_foot > 1 }"


def fates(variant, path):
    """For each mutant of a path that passes the checker, why it is equivalent, or None."""
    changed = [(mutant, mutant.applied_to(variant)) for mutant in mutants(variant) if mutant.path == path]
    return {mutant.change: equivalence.reason(variant, mutant, new) for mutant, new in changed if new}


def child(parent, lines):
    return loads(f'variant "Child" extends {parent}\n{lines}')


@pytest.mark.parametrize(
    ("game", "mutant"),
    [
        ("gin", "knock.limit: 10 becomes 11"),
        ("gin", "knock.limit: 10 becomes 9"),
        ("gin", "knock.limit: becomes no"),
        ("gin", "terms.undercut: defender.deadwood <= knocker.deadwood becomes defender.deadwood < knocker.deadwood"),
        ("gin", "deal.upcard: becomes turned"),
        ("gin", "score.shutout: dropped"),
        ("gin", "score.gin.unless: dropped"),
        ("gin", "cards.value: for aces to nines, one more"),
        ("rummy", "deal.hand_size: the row for 3 to 4 ends at 5"),
        ("canasta", "opening.points: the row for 0 to 1499 ends at 1500"),
    ],
)
def test_each_sort_of_change_is_made(game, mutant):
    variant = load(game)
    [found] = [each for each in mutants(variant) if str(each) == mutant]
    changed = found.applied_to(variant)
    assert (changed.values, changed.terms) != (variant.values, variant.terms)


def test_a_term_is_laid_to_the_rules_that_use_it():
    [mutant, *_] = [each for each in mutants(load("gin")) if each.path == "terms.undercut"]
    assert mutant.rules == ("score.undercut", "knock.winner")


def test_a_change_that_the_checker_refuses_is_no_mutant():
    assert "0 becomes -1" not in fates(load("gin"), "pack.jokers")


def test_limits_on_wilds_matter_even_where_none_is_wild():
    assert fates(load("gin"), "melds.wilds")["0 or more becomes 1 or more"] is None


def test_own_rules_are_those_that_differ_from_the_parent():
    variant = child("gin", "knock { limit: 7 }\nscore { undercut { points: 10 } }")
    assert {mutant.rules[0] for mutant in mutants(variant, own=True)} == {"knock.limit", "score.undercut"}


@pytest.mark.parametrize(
    ("game", "path", "change", "why", "unless"),
    [
        ("rummy", "knock.last_turns", "no becomes yes", "nobody may knock", "knock { allowed: yes }"),
        ("rummy", "melds.set_size", "3 to 4 becomes 3 to 5", "no group of cards", "cards { wild: twos }"),
        ("rummy", "melds.sets_per_rank", "becomes 1", "too few cards", "pack { decks: 2 }"),
        ("rummy", "cards.value", "for jokers, 15 becomes 16", "keeps its value", "pack { jokers: 1 }"),
        ("rummy", "stock.then", "becomes score", "same seat deals", "match { rounds: 3 }"),
        ("gin", "stock.then", "becomes score", "same seat deals", MOVING_DEAL),
        ("gin", "draw.pickup", "becomes any_depth", "buried card", "draw { must_play: never }"),
        ("canasta", "opening.points", "for 0 to 1499, 50 becomes 49", "multiple of 5", "cards { value: 7 }"),
        ("team-5000", "deal.hand_size", "for 2, 13 becomes 14", "same value", "players: 2 to 4\nsides: no"),
        ("straight-gin", "score.undercut.points", "25 becomes 26", "knock limit is 0", "knock { limit: 1 }"),
        ("canasta", "melds.swap_wilds", "becomes from_runs", "no runs", "melds { run_size: 3 or more }"),
        ("tonk", "terms.tonk_hands", "49 to 50 becomes 49 to 51", "more than 50", "deal { hand_size: 6 }"),
        ("tonk", "knock.layoffs", "no becomes yes", "shows none", "deadwood { melds_count: yes }"),
        ("tonk", "endings.two_tonks.when", "count(tonk_hands) > 1 becomes count(tonk_hands) > 0", "earlier", LATE_TONK),
        ("gin", "call.allowed", "no becomes yes", "Switched on", "melds { shown: during_play }"),
        ("chinchon", "turn.draw", "becomes any_time", "Nothing is ever laid", "melds { shown: during_play }"),
        ("gin", "score.gin.multiplied", "yes becomes no", "No multiplier", TWICE),
        ("rummy", "melds.closes_at", "becomes 2", "Any number", "pack { decks: 2 }\nmelds { sets_per_rank: 1 }"),
        ("rummy-500", "melds.closes_at", "becomes 2", "Any number", "melds { sets_per_rank: 1 }"),
        ("chinchon", "stock.then", "becomes score", "refills never end", "stock { refills: 2 }"),
        ("ten-contracts", "opening.touching_runs", "yes becomes no", "two runs", "opening { contract: 2 runs }"),
        ("tile-rummy", "draw.pickup", "becomes top", "no pile", "turn { draw: first, discard: always }"),
        ("five-suit-rummy", "melds.ace", "becomes high", "no aces", "pack { ranks: aces to kings }\ncards.value: 5"),
        ("five-suit-rummy", "knock.limit", "0 becomes 1", "over the limit", "cards { value: 1 }"),
        ("hand-and-foot", "draw.cannot_take", "threes becomes none", "no meld can", THREES),
        ("hand-and-foot", "counters.turns_in_foot.add", "1 becomes 2", "still 0", SECOND_TURN),
    ],
)  # fmt: skip
def test_an_argument_holds_only_while_its_grounds_do(game, path, change, why, unless):
    assert why in fates(load(game), path)[change]
    assert fates(child(game, unless), path)[change] is None


ROUNDED = "score { deadwood { points: (inherited + 2) / 5 * 5 } }"
POOL = """score instead { deadwood { on: knock, to: losers, points: min(player.deadwood, 80), unless: player.dropped } }
match { rounds: no, best_total: lowest, eliminated: player.total >= 101 }"""
HELD = """counters { held { after: layoff, whose: move.meld.owner, set: player.turn } }
forbid { held { move: knock, when: turn is player.held } }"""
TIES = """terms { tie: not gin and defender.deadwood is knocker.deadwood }
knock { winner: if tie then nobody else inherited }
score { undercut { unless: tie } }"""
VOID = "stock { then: stalemate }"
CAP = "min(payer.deadwood, 80) becomes min(payer.deadwood, 81)"
LEVEL = "defender.deadwood <= knocker.deadwood becomes defender.deadwood < knocker.deadwood"


@pytest.mark.parametrize(
    ("game", "lines", "path", "change", "why", "slip"),
    [
        ("indian-rummy", ROUNDED, "score.deadwood.points", CAP, "every value", ("+ 2", "+ 4")),
        ("indian-rummy", POOL, "score.deadwood.unless", "dropped", "every value", ("80)", "80) + 1")),
        ("gin", TIES, "terms.undercut", LEVEL, "every value", ("unless: tie", "unless: gin")),
        ("gin", TIES, "terms.undercut", LEVEL, "every value", ("if tie", "if gin")),
        ("indian-rummy", POOL, "match.best_total", "becomes highest", "one player", ("rounds: no", "rounds: 9")),
        ("indian-rummy", POOL, "match.best_total", "becomes highest", "one player", ("losers", "everyone")),
        ("kalooki", VOID, "match.best_total", "becomes highest", "one player", ("stalemate", "score")),
        ("tonk", HELD, "counters.held.starts_at", "0 becomes -1", "never 0 or -1", ("turn is", "stock is")),
        ("tonk", HELD, "counters.held.starts_at", "0 becomes -1", "never 0 or -1", (".held }", ".held + 1 }")),
        ("gin", "match { target: no, rounds: 1 }", "match.target", "becomes 1", "first scored", ("1", "2")),
        ("rummy", "stock { refills: 0 or more }", "stock.refills", "0 or more becomes 1 or more", "top of", None),
    ],
)  # fmt: skip
def test_an_argument_about_a_house_rule_fails_after_a_slip(game, lines, path, change, why, slip):
    assert why in fates(child(game, lines), path)[change]
    if slip:
        assert fates(child(game, lines.replace(*slip)), path)[change] is None


def test_numbers_with_no_bound_are_not_tried_value_by_value():
    variant = child("gin", "score { margin { points: loser.deadwood / 50 } }")
    assert set(fates(variant, "score.margin.points").values()) == {None}


def test_an_entry_that_a_house_rule_drops_is_put_back():
    [mutant] = mutants(variant := child("gin", "score { shutout: off }"), own=True)
    assert mutant.applied_to(variant).entries("score") == load("gin").entries("score")


@pytest.mark.parametrize(("points", "argued"), [("player.points_in_hand", True), ("player.points_in_hand + 1", False)])
def test_doubling_a_winner_who_scores_nothing_is_no_change(points, argued):
    variant = child("rummy", f"score instead {{ penalty {{ to: everyone, points: {points} }} }}")
    [mutant] = [each for each in mutants(variant, own=True) if each.path == "score.going_rummy"]
    assert bool(equivalence.reason(variant, mutant, mutant.applied_to(variant))) == argued


def test_a_limit_that_is_no_plain_number_is_moved_by_its_words():
    changes = fates(child("kalooki", "melds { wilds: below naturals }"), "melds.wilds")
    assert changes == {"below naturals becomes naturals or fewer": None}


def test_a_mutant_that_bars_a_size_of_table_is_not_equivalent():
    assert fates(child("rummy", "players: 3 to 5"), "even_table") == {"no becomes yes": None}


def test_a_table_of_terms_can_be_argued_about():
    found = fates(load("american-canasta"), "score.threes.points")
    assert found["for 0, -threes_bonus(side) becomes threes_bonus(side)"] is None
