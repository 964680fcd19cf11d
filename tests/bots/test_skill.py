"""Positions in which the normal bot knows better than the easy one."""

import pytest

from reference_impl.bots import Bot
from rummy_dsl import load
from rummy_tools.simulation.duels import Duel
from tests.bots.positions import house, position, turn
from tests.play.tables import play, rules, start


def discards(game, level="normal"):
    return {str(Bot(seed, level).choose(game)) for seed in range(8)}


@pytest.mark.parametrize(("taken", "safe"), [("KH", "QD"), ("QH", "KS")])
def test_it_does_not_feed_a_rank_that_it_saw_taken(taken, safe):
    game = position(
        "gin",
        "AS 2S 3S 4H 5H 6H 7C 7D KS QD",
        "TC",
        upcard=taken,
        stock="8C",
        play=["pass", "take", "discard TC", "draw"],
    )
    assert discards(game) == {f"discard {safe}"}


def test_it_keeps_the_cards_that_a_house_rule_pays_for():
    bonus = house("rummy", "score { kings { to: winner, points: 100 * count(player.melds where meld.rank is 13) } }")
    deal = {"upcard": "9D", "stock": "4D", "play": ["draw"]}
    hand = "KC 8H 4C 4S QH QS 2D 2H AH AD"
    assert discards(position(bonus, hand, **deal)) == {"discard 8H"}
    assert discards(position("rummy", hand, **deal)) == {"discard KC"}


def test_it_plays_on_for_gin_only_where_that_pays():
    def last_move(bonus):
        variant = house("gin", f"score {{ gin {{ points: {bonus} }} }}")
        return turn(position(variant, "AS 2S 3S 7H 8H 9H KC KD 4D QH", upcard="KH"))[-1]

    assert (last_move(1), last_move(200)) == ("knock QH", "discard QH")


def test_it_keeps_cards_to_take_the_pile_with():
    def left(level):
        game = position("canasta", "KC KD KH AC AD AH 9C 9D 9H 5S 6S", upcard="7C", stock="KS")
        turn(game, level)
        return len(game.hand(0))

    assert left("easy") == 1 < 3 <= left("normal")


def test_it_holds_a_meld_back_while_that_is_safe():
    def verbs(level):
        game = position("rummy", "AS 2S 3S 7H 9H KC KD 4D QH 6C", upcard="TC", stock="JS")
        return [move.split()[0] for move in turn(game, level)]

    assert (verbs("easy"), verbs("normal")) == (["draw", "meld", "discard"], ["draw", "discard"])


@pytest.mark.parametrize(("name", "deals"), [("knock-rummy", 50), pytest.param("rummy", 60, marks=pytest.mark.slow)])
def test_it_beats_the_easy_bot(name, deals):
    duel = Duel(load(name), 2, ["normal"], "easy")
    duel.play(deals, seed=1, jobs=1)
    assert duel.margins["normal"].mean().low > 0


@pytest.mark.parametrize(("rank", "move"), [("7", "draw"), ("9", "take")])
def test_it_leaves_a_pile_that_would_begin_a_meld_which_costs_points_until_it_is_finished(rank, move):
    variant = house(
        "canasta",
        "opening { points: 0 }\nscore { sevens { to: each_side, for_each: side.melds where meld.rank is 7 "
        "and meld.size < 7, points: -2500 } }",
    )
    game = position(variant, f"{rank}C {rank}D 4C 5D 6H 8S TC JD QH KS AC", upcard=f"{rank}H")
    assert str(Bot(1).choose(game)) == move


def test_it_breaks_up_cards_that_would_be_fined_together():
    fine = "score { aces { to: everyone, when: count(player.hand where card in aces) >= 3, points: -1500 } }"

    def thrown(rules):
        variant = house("canasta", f"opening {{ points: 500 }}\nstock {{ runs_out_at: 50 }}\n{rules}")
        return turn(position(variant, "AC AD AH 4C 5D 6H 8S TC JD QH KS", upcard="7H", stock="9S"))[-1]

    assert thrown(fine).startswith("discard A") and not thrown("").startswith("discard A")


def test_it_counts_a_hand_that_holds_two_jokers_which_are_not_wild():
    game = play(start(rules("gin", "pack { jokers: 2 }"), "JK JK 8C AD 6H 8H QH 4S 6S 9S", upcard="KS"), "take")
    assert game.is_legal(Bot(0).choose(game))


def test_it_does_not_go_through_every_long_run_that_a_rule_refuses():
    lines = """melds { run_suits: any, require { short { only_if: meld.is_set } } }
    score { kings { to: winner, points: 100 * count(player.melds where meld.is_set and meld.rank is 13) } }"""
    game = position(house("rummy", lines), "KC 8H 4C 4S QH QS 2D 2H 6H 6D", upcard="9D", stock="8D", play=["draw"])
    assert game.is_legal(Bot(0).choose(game))
