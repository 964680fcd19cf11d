"""Drawing, taking, buying and the stock. Expected values are worked out from spec/play.md."""

import pytest

from reference_impl import Game, IllegalMove
from rummy_dsl import load
from tests.play.tables import drain, hand, idle, moves, play, refusal, rules, shuffle, start

JUNK = "2C 4D 6H 8S TC QD KH"


def test_a_turn_is_one_draw_and_one_discard():
    game = start("seven-card-rummy", "7H 8H 9H 2C 4D QD KS", stock="AC")
    assert moves(game) == ["draw", "take"]
    for move in ("meld 7H 8H 9H", "discard KS", "pass", "shuffle AC", "deal AC"):
        assert refusal(game, move) == "turn.order"
    game.play("draw")
    assert {refusal(game, move) for move in ("draw", "take")} == {"turn.order"}
    assert {refusal(game, move) for move in ("discard 3C", "meld 8H 9H TH", "meld 7H 8H 9H / 7H 8H 9H")} == {
        "turn.cards_held"
    }
    game.play("discard KS")
    assert game.turn == 1


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("take 2", "draw.pickup"),
        ("buy", "buy.allowed"),
        ("drop", "drop.allowed"),
        ("knock", "knock.allowed"),
        ("swap 0 7H", "melds.swap_wilds"),
        ("fold", "notation"),
        ("discard 1X", "notation"),
        (7, "notation"),
    ],
)
def test_a_move_that_the_game_lacks_names_its_rule(move, rule):
    assert refusal(start("rummy"), move) == rule


def test_the_card_taken_cannot_be_thrown_back():
    game = play(start("rummy", upcard="9C"), "take")
    assert refusal(game, "discard 9C") == "draw.may_throw_back"
    assert "discard 9C" in moves(play(start(rules("rummy", "draw { may_throw_back: yes }"), upcard="9C"), "take"))


def test_it_can_when_it_is_the_last_card_or_has_a_twin():
    game = play(start("seven-card-rummy", "AH 2H 3H 4H 5H 6H 7H", upcard="9C"), "take; meld AH 2H 3H 4H 5H 6H 7H")
    assert moves(game) == ["discard 9C"]
    twins = start("rummy-500", "9C 9D 9H", upcard="9C", players=5)
    assert "discard 9C" in moves(play(twins, "take; meld 9C 9D 9H"))


def test_the_upcard_is_offered_to_each_player_and_then_the_first_must_draw():
    game = play(start("gin"), "pass")
    assert (game.turn, moves(game)) == (1, ["pass", "take"])
    assert refusal(game, "draw") == "deal.upcard"
    game.play("pass")
    assert (game.turn, moves(game)) == (0, ["draw"])
    assert refusal(game, "take") == "deal.upcard"


def test_a_dealer_who_takes_the_upcard_finishes_that_turn():
    assert play(start("gin", "", "KS"), "pass; take; discard KS").turn == 0


@pytest.mark.parametrize(("who", "seat"), [("first_player", 0), ("the_dealer", 2)])
def test_an_extra_card_takes_the_place_of_the_first_draw(who, seat):
    game = start(rules("rummy", f"deal {{ extra_card: {who}, upcard: none }}"), players=3)
    assert (game.turn, len(game.hand(seat)), game.state()["discard"]) == (seat, 8, [])
    assert refusal(game, "draw") == "deal.extra_card"


def test_an_empty_pile_cannot_be_taken():
    assert moves(start(rules("rummy", "deal { upcard: none }"))) == ["draw"]


def pile_of_three(variant, held):
    """4C 9D KH, with seat 0 to move."""
    return idle(start(variant, held, upcard="4C", stock="9D KH", players=2), 2)


def test_a_buried_card_must_be_laid_next():
    game = pile_of_three("rummy-500", "4D 4S 7H 8H 9H 2C 2D 6S JS QD KC AC TC")
    assert refusal(game, "take 2") == "draw.must_play"
    assert refusal(game, "take 4") == "draw.pickup"
    game.play("take 3")
    assert moves(game) == ["meld 4C 4D 4S"]
    assert {refusal(game, move) for move in ("discard KH", "meld 7H 8H 9H")} == {"draw.must_play"}
    assert "discard KH" in moves(play(game, "meld 7H 8H 9H / 4C 4D 4S"))


def test_a_duty_that_only_a_longer_layoff_meets_is_listed():
    held = "4C 5C 6C 7C 2D 4D 6H 8S TH QD KS AH 3S"
    game = start("rummy-500", held, upcard="8C", stock="JH 9D")
    play(game, "draw; meld 4C 5C 6C; discard JH; draw; discard 9D; take 3")
    assert moves(game) == ["layoff 0 7C 8C"]


def test_a_pickup_may_be_limited_or_free():
    held = "4D 4S"
    limited = pile_of_three(rules("rummy-500", "draw { pile_cards: 2 }"), held)
    assert refusal(limited, "take 3") == "draw.pile_cards"
    free = play(pile_of_three(rules("rummy", "draw { pickup: whole_pile, must_play: never }"), held), "take")
    assert hand(free, 0) >= {"4C", "9D", "KH"}
    assert "discard KH" in moves(free)


def test_a_whole_pile_joins_the_hand_after_its_top_card_is_laid():
    game = play(pile_of_three(rules("rummy", "draw { pickup: whole_pile, pile_cards: 2 }"), "KC KD"), "take")
    assert game.state()["discard"] == ["4C", "9D"]
    game.play("meld KC KD KH")
    assert game.state()["discard"] == ["4C"]
    assert "9D" in hand(game, 0)


def test_draws_and_takes_may_bring_more_cards():
    variant = rules("rummy", "draw { cards: if turn is 1 then 2 else 1, also_draw: 1 }")
    assert hand(play(start(variant, stock="AC 2C"), "draw"), 0) >= {"AC", "2C"}
    assert hand(play(start(variant, upcard="KS", stock="AC"), "take"), 0) >= {"KS", "AC"}


def test_a_discard_goes_round_the_table_to_be_bought():
    game = start("contract-rummy", upcard="KS", stock="2D 3D", players=4)
    assert refusal(game, "draw") == "buy.allowed"
    play(game, "pass; pass; pass")
    assert (game.turn, moves(game)) == (3, ["buy", "pass"])
    assert refusal(game, "take") == "buy.allowed"
    game.play("buy")
    assert hand(game, 3) >= {"KS", "2D"}
    assert (game.turn, moves(game)) == (0, ["draw"])
    play(game, "draw; discard 3D; pass; pass; pass")
    assert (game.turn, moves(game)) == (1, ["draw"])


def test_buys_may_be_limited_and_the_next_card_offered():
    variant = rules("contract-rummy", "buy { per_hand: 1, penalty_cards: 2, offer_next_card: yes }")
    game = play(idle(start(variant)), "pass; buy")
    assert len(game.hand(2)) == 13
    assert (game.turn, moves(game)) == (1, ["pass", "take"])
    assert refusal(play(game, "pass"), "buy") == "buy.per_hand"


def test_the_stock_is_shuffled_once_and_then_the_hand_is_void():
    game = drain(start("rummy"))
    pile = game.state()["discard"]
    assert (game.state()["next"], game.turn, game.legal_moves()) == ("shuffle", None, [])
    assert refusal(game, "draw") == "turn.order"
    assert refusal(game, "shuffle " + " ".join(pile[1:])) == "deal.cards"
    shuffle(game)
    assert (game.state()["discard"], game.state()["stock"]) == (pile[:1], 31)
    drain(game)
    assert (game.outcome.ending, game.scores, game.round, game.dealer) == ("stalemate", [0, 0], 1, 0)


def test_a_pile_turned_over_keeps_its_order():
    game = idle(drain(start("seven-card-rummy", upcard="KS", stock="QS"), until=1))
    assert game.state()["discard"] == ["KS"]
    assert "QS" in hand(play(game, "draw"), game.turn)


def test_a_refill_in_mid_move_completes_the_move():
    game = drain(start(rules("rummy with one-refill")))
    seat, pile = game.turn, game.state()["discard"]
    assert moves(game) == ["draw", "take"]
    shuffle(play(game, "draw"))
    assert (game.turn, game.state()["discard"]) == (seat, pile[-1:])
    assert pile[0] in hand(game, seat)


def test_a_pile_may_be_turned_over_with_no_new_upcard():
    game = drain(start(rules("rummy", "stock { runs_out: when_drawn_from, refill: turned_over, new_upcard: no }")))
    seat, pile = game.turn, game.state()["discard"]
    state = play(game, "draw").state()
    assert (state["discard"], state["stock"]) == ([], len(pile) - 1)
    assert pile[0] in hand(game, seat)


def test_a_draw_of_two_makes_do_with_the_last_card():
    game = start(rules("block-rummy", "draw { cards: 2 }"))
    while game.state()["stock"] > 1:
        play(game, f"draw; discard {game.hand(game.turn)[0]}")
    assert not play(game, "draw").hand_over


def test_gin_is_void_with_two_cards_left_and_the_same_player_deals():
    game = drain(start("gin"), until=3)
    assert not game.hand_over
    assert (idle(game).scores, game.dealer) == ([0, 0], 1)


def test_a_player_left_with_no_move_may_make_the_plainest_one():
    variant = rules("gin", "forbid { all { move: pass or take or draw or discard or knock, when: stock > 20 } }")
    game = start(variant, "KS", stock="2C")
    for only in ("pass", "pass", "draw"):
        assert moves(game) == [only]
        game.play(only)
    assert len(moves(game)) == 11
    assert play(game, "discard KS").turn == 1


def test_a_take_is_refused_if_bans_leave_no_way_to_finish():
    variant = rules("gin", "forbid { only_to_knock { move: discard, when: player.took } }")
    assert refusal(start(variant, JUNK), "take") == "turn.dead_end"
    game = play(start(variant, "AS 2S 3S 7H 8H 9H KC KD KH QD", upcard="4D"), "take")
    assert moves(game) == ["knock QD"]


def test_a_banned_draw_stays_banned_while_there_is_another_move():
    game = start(rules("rummy", "forbid { greedy { move: draw, when: top_card in aces } }"), upcard="AS")
    assert refusal(game, "draw") == "forbid.greedy"


def test_a_deal_must_be_the_whole_pack():
    game = Game(load("gin"), chance="moves")
    with pytest.raises(IllegalMove, match=r"exactly 52 cards.*too many: 7H"):
        game.play("deal 7H 7H")
