"""The canasta family: packets, closed melds, the pile, and asking a partner. Values come from each game's rules."""

import pytest

from reference_impl import Game, kit
from reference_impl.kit import SetupError
from rummy_dsl import load
from tests.play.tables import hand, idle, moves, play, refusal, rules, set_up, start, table

OTHERS = ["4C 5C", "4D 5D", "4H 5H"]
BOOKS = (
    "8C 8C 8D 8D 8H 8H 8S / 9C 9C 9D 9D 9H 9H 9S / TC TC TD TD TH 2C 2C / JC JC JD JD JH 2D 2D / JK JK JK 2H 2H 2S 2S"
)


def hand_and_foot(held, melds="QC QD QH", variant="hand-and-foot", foot="", **more):
    return set_up(start(variant, packets=[foot]), [held, *OTHERS], melds, **more)


def test_a_deal_gives_the_hands_and_then_the_feet():
    game = Game(load("hand-and-foot"), chance="moves")
    deal = kit.stacked_deal(game)
    game.play(deal)
    feet = [(packet["name"], packet["seat"], packet["cards"]) for packet in game.state()["packets"]]
    assert feet == [("foot", seat, [*map(str, sorted(deal.cards[52 + 13 * seat :][:13]))]) for seat in range(4)]


def test_a_take_is_the_top_seven_and_its_red_three_is_replaced():
    game = hand_and_foot("KC KD 6S", pile="AS 3H 4S 5S 6C 7C 7D KS", stock="AH AD")
    play(game, "take; meld KC KD KS")
    assert hand(game, 0) == {"6S", "4S", "5S", "6C", "7C", "7D", "AH"}
    assert (game.state()["aside"][0], game.state()["discard"]) == (["3H"], ["AS"])


def test_a_wild_on_top_takes_two_of_its_own_kind():
    assert refusal(hand_and_foot("JK JK 2C 6S 7S", pile="2D"), "take") == "draw.naturals_needed"
    game = play(hand_and_foot("JK 2H 2C 6S 7S", pile="2D"), "take")
    assert refusal(game, "meld 2D 2C JK") == "draw.naturals_needed"
    play(game, "meld 2D 2C 2H")


@pytest.mark.parametrize("closing", ["KS", "KD"])
def test_the_three_cards_of_a_take_may_close_one_meld_and_begin_another(closing):
    six = "KC KC KC KH KH KH"
    assert refusal(hand_and_foot("KD KD 6S 7S", six, pile="4S KS"), "take") == "draw.must_play"
    game = play(hand_and_foot("KD KD JK 6S 7S", six, pile="4S KS"), f"take; layoff 0 {closing}")
    assert game.state()["discard"] == ["4S"] and not game.is_legal("discard 6S")
    [only] = moves(game)
    assert hand(play(game, only), 0) == {"6S", "7S", "4S"}


def test_a_meld_that_was_closed_before_does_not_split_the_cards_of_a_take():
    growing = rules("hand-and-foot", "melds { set_size: 3 or more }")
    game = play(hand_and_foot("KD KD JK 6S 7S", "KC KC KC KH KH KH KS", growing, pile="4S KS"), "take")
    assert refusal(game, "layoff 0 KD") == "draw.must_play"
    assert refusal(game, "layoff 0 KS") == "draw.naturals_needed"
    assert hand(play(game, "layoff 0 KS KD KD"), 0) == {"JK", "6S", "7S", "4S"}


def test_a_side_has_one_unfinished_meld_of_a_rank():
    assert refusal(hand_and_foot("QS QS QC 6S 7S", drawn=True), "meld QS QS QC") == "melds.sets_per_rank"


def test_a_foot_won_by_a_discard_is_played_from_the_next_turn():
    game = play(hand_and_foot("6S", drawn=True, foot="3D 3H"), "discard 6S")
    assert (game.turn, len(game.hand(0)), game.state()["aside"][0]) == (1, 13, ["3D", "3H"])


def test_the_hand_is_scored_when_a_whole_draw_is_not_there():
    game = play(hand_and_foot("6S", foot="3D JK", stock="AS"), "draw")
    assert game.outcome.ending == "stock" and hand(game, 0) == {"6S"}
    lines = [(line.rule, line.points) for line in game.outcome.lines if line.seat == 0]
    assert {("score.red_threes_in_foot", -100), ("score.foot", -50), ("score.held", -5)} <= set(lines)


def test_classic_canasta_may_ask_and_is_bound():
    def able():
        game = start(rules("canasta with ask-your-partner"))
        return set_up(game, ["KC KD KH 4S", *OTHERS], "8C 8C 8D 8D 8H 8H 8S", drawn=True)

    assert play(able(), "meld KC KD KH; discard 4S").outcome.winners == (0,)
    assert play(able(), "ask").turn == 2 and moves(play(able(), "ask")) == ["agree", "pass"]
    assert refusal(play(able(), "ask; agree"), "discard 4S") == "going_out.ask_partner"
    assert play(able(), "ask; agree; meld KC KD KH; discard 4S").hand_over
    assert refusal(play(able(), "ask; pass"), "meld KC KD KH") == "going_out.ask_partner"
    assert refusal(play(able(), "ask; pass"), "ask") == "going_out.ask_partner"
    unable = set_up(
        start(rules("canasta with ask-your-partner")), ["KC KD 5H 4S", *OTHERS], "8C 8C 8D 8D 8H 8H 8S", drawn=True
    )
    assert refusal(unable, "ask") == "going_out.ask_partner"


def test_going_out_of_hand_and_foot():
    small = rules("hand-and-foot", "deal { hand_size: 2, packets { foot { cards: 2 } } }")
    game = start(small, packets=["KC 4S", "AC AC", "6C 7C", "AD AD"], upcard="QS")
    set_up(game, ["QC", "4C", "QD", "4H"], BOOKS + " / QH QH QS", drawn=True)
    play(game, "discard QC")
    set_up(game, ["KC 4S", "4C", "QD", "4H"], stock="KD KH 5S 5S QH QS 6D 6D 4D 4D 5H 5H 7D 7D 7H 7H 4S 4C")
    play(game, "draw")
    assert refusal(game, "meld KC KD KH") == "going_out.only_if"  # The partner is not yet in the foot.
    play(game, "discard 4S; draw; discard 5S; draw; layoff 5 QD QH QS; discard 6C; draw; discard 6D; draw")
    assert refusal(game, "ask") == "going_out.ask_partner"  # Nor have they begun a turn there.
    play(game, "discard 4D; draw; discard 5H; draw; discard 7D; draw; discard 7H; draw; meld 4D 4S 4C")
    assert refusal(game, "meld KC KD KH") == "going_out.ask_partner"
    play(game, "ask; agree; meld KC KD KH")
    # Melds 70 + 70 + 90 + 90 + 230 + 60 + 15 + 30, canastas 3,100 and going out 100, less the partner's two sevens.
    assert game.scores[0] == 655 + 3100 + 100 - 10


def test_two_hand_canasta_does_not_replace_a_red_three_among_the_last_two():
    game = play(set_up(start("two-hand-canasta"), ["4C 5C", "4D"], stock="KS 3H"), "draw")
    assert not game.hand_over and hand(game, 0) == {"4C", "5C", "KS"}


def test_each_side_gets_one_talon_of_four_and_then_three():
    opening = "AC AD AH AS JK KC KD KH"
    game = start("american-canasta", opening + " 4C", opening + " 4D", stock="9C 5C 5D 5H 5S 9D 6C 6D 6H")
    play(game, "draw; meld AC AD AH AS JK / KC KD KH; discard 9C; draw; meld AC AD AH AS JK / KC KD KH; discard 9D")
    assert [(p["seat"], p["cards"]) for p in game.state()["packets"]] == [
        (0, ["5C", "5D", "5H", "5S"]),
        (1, ["6C", "6D", "6H"]),
    ]
    assert {"5C", "5D", "5H", "5S"} <= hand(idle(game, 2), 0) and len(game.state()["packets"]) == 1


def test_one_three_may_be_held_until_the_side_opens():
    game = start("american-canasta", "3C 3H AC AD AH AS JK KC KD KH 4C", stock="8C 9C 9D")
    assert len(game.state()["aside"][0]) == 1
    [three] = hand(play(game, "draw"), 0) & {"3C", "3H"}
    assert refusal(game, f"discard {three}") == "cards.held_back" and game.is_legal("discard 4C")
    assert refusal(play(game, "meld AC AD AH AS JK / KC KD KH"), "discard 4C") == "cards.held_back"
    assert "9D" in hand(play(game, f"aside {three}; discard 4C"), 0)


def test_a_closed_rank_is_dead_to_both_sides():
    game = set_up(start("american-canasta"), ["9C 9D 4S 5S", *OTHERS], "KC KD KH / 1: 9H 9H 9S 9S 9C JK JK", pile="9D")
    assert refusal(game, "take") == "forbid.taking_a_dead_rank"


def test_burraco_keeps_a_card_until_it_can_go_out():
    game = set_up(start("burraco", packets=["9C KD TC JC QC 4H 5H 6H 4S 5S 6S"]), ["8C", "4D"], "5C 6C 7C", drawn=True)
    play(game, "layoff 0 8C; meld TC JC QC / 4H 5H 6H / 4S 5S 6S")
    assert refusal(game, "layoff 0 9C") == "going_out.only_if"


@pytest.mark.parametrize(
    ("run", "added", "after"),
    [
        ("4H JK=5H 6H", "5H", "JK=3H 4H 5H 6H"),
        ("JK=3H 4H 5H", "7H", "4H 5H JK=6H 7H"),
        ("JK=3H 4H 5H", "6H", "JK=3H 4H 5H 6H"),
        ("4H 5H JK=6H", "2S", None),
        ("2H 3H 4H", "6H", "3H 4H 2H=5H 6H"),
        ("4H 5H 2H=6H", "3H", "2H 3H 4H 5H"),
        ("3H 4H 2H=5H 6H", "JK", None),
        ("3H 4H 2H=5H 6H", "5H", "2H 3H 4H 5H 6H"),
        ("AH JK=2H 3H", "2H", "AH 2H 3H JK=4H"),
        ("4H JK=5H 6H", "8H", None),
    ],
)
def test_burraco_wilds_slide(run, added, after):
    game = set_up(start("burraco"), [f"{added} KC KD", "4D"], run, drawn=True)
    listed = [move for move in game.legal_moves() if move.verb == "layoff"]
    assert bool(listed) == game.is_legal(f"layoff 0 {added}") == bool(after)
    if after:
        assert table(play(game, f"layoff 0 {added}")) == after


@pytest.mark.parametrize(
    ("meld", "bonus"),
    [("3H 4H 5H 6H 7H 8H 9H JK=TH", 150), ("3H 4H 5H JK=6H 7H 8H 9H TH", 100), ("2H 3H 4H 5H 6H 7H 8H", 200)],
)
def test_burraco_bonuses(meld, bonus):
    game = play(set_up(start("burraco"), ["KC KD", "4D"], meld, stock="4C 5C", drawn=True), "discard KC")
    assert [line.points for line in game.outcome.lines if line.rule.endswith("_burraco")] == [bonus]


def test_burraco_is_for_two_or_four():
    with pytest.raises(SetupError, match="2 or 4 players, not 3"):
        Game(load("burraco"), 3)
