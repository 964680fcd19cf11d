"""A seat's view holds what the seat may know and no more, and every game dealt from it agrees with it."""

import pickle
import random
from collections import Counter

import pytest

from reference_impl import Game, kit
from rummy_dsl import library, load
from tests.play.tables import hand, idle, play, rules, set_up, start


def cards_in(game):
    at = kit.Position(game)
    piles = [*map(game.hand, range(game.players)), at.stock, at.pile, [at.indicator] * bool(at.indicator)]
    piles += [*(record.aside for record in at.records), *(packet.cards for packet in at.packets)]
    return Counter([card for pile in piles for card in pile] + [laid.card for meld in at.melds for laid in meld.cards])


@pytest.mark.parametrize("name", library.games())
def test_other_hidden_cards_give_the_same_view(name):
    game, rng, changed = Game(load(name), seed=3), random.Random(3), 0
    for step in range(60):
        if game.turn is None:
            break
        legal = game.legal_moves()
        if step % 5 == 4:
            for seat in (game.turn, (game.turn + 1) % game.players):
                view = game.view(seat)
                other = view.deal(step)
                assert all(Counter(known) <= Counter(game.hand(each)) for each, known in enumerate(view.known))
                assert other.view(seat) == view and cards_in(other) == cards_in(game)
                assert seat != game.turn or other.legal_moves() == legal
                changed += other.state() != game.state()
        game.play(rng.choice([move for move in legal if move.verb not in ("knock", "drop")] or legal))
    assert changed


def test_cards_that_were_taken_are_known_until_they_are_played():
    game = play(start("rummy", "KS", "QS", upcard="7H"), "take; discard KS; take; discard QS")
    assert [[*map(str, game.view(0).known[1])], [*map(str, game.view(1).known[0])]] == [["KS"], ["7H"]]
    assert play(game, "draw; discard 7H").view(1).known[0] == ()
    assert [(seat, str(move), str(top)) for seat, move, top in game.view(1).moves[-2:]] == [
        (0, "draw", "QS"),
        (0, "discard 7H", "QS"),
    ]


def test_nothing_hidden_is_stored():
    one = play(Game(load("hand-and-foot"), seed=1), "draw")
    other = one.view(0).deal(1)
    assert one.state() != other.state() and pickle.dumps(one.view(0)) == pickle.dumps(other.view(0))


def test_a_pile_that_is_turned_over_is_remembered_and_one_that_is_shuffled_stays_in_the_stock():
    turned = set_up(
        start(rules("rummy", "stock { refill: turned_over }")), ["KS", "QS"], pile="2C 3C 4C 5C", stock="9D"
    )
    assert [*map(str, play(idle(turned), "draw").view(0).known[1])] == ["3C"]
    shuffled = idle(set_up(Game(rules("rummy"), seed=1), ["KS", "QS"], pile="2C 3C 4C 5C", stock="9D"))
    assert all(
        sorted(kit.Position(shuffled.view(0).deal(n)).stock) == sorted(kit.Position(shuffled).stock) for n in range(5)
    )


def test_a_face_down_meld_is_dealt_again_without_going_through_melds_of_other_shapes():
    game = start(rules("tong-its", "melds { run_suits: any }"))
    play(set_up(game, ["9C 9D 9H 9S KS 2C", "7H", "AD"], drawn=True), "meld 9C 9D 9H 9S")
    dealt = {tuple(game.view(1).deal(seed).state()["melds"][0]) for seed in range(9)}
    assert len(dealt) > 1 and all(len(meld) == 4 and len({card[0] for card in meld}) == 1 for meld in dealt)


def test_a_face_down_four_and_a_card_handed_over_are_hidden_from_a_third_player():
    game = play(set_up(start("tong-its"), ["9C 9D 9H 9S KS 2C", "7H", "AD"], drawn=True), "meld 9C 9D 9H 9S")
    assert game.view(1).melds == ((0, ()),) and str(game.view(1).moves[-1].move) == "meld"
    assert len({game.view(1).deal(seed).state()["melds"][0][0] for seed in range(9)}) > 1
    game = set_up(start("liverpool-rummy"), ["8S KS", "AC", "AD 2D"], "2: 8C 8D 8H", drawn=True)
    play(game, "discard 8S; call 0 8S; give 2D")
    assert [str(game.view(seat).moves[-1].move) for seat in range(3)] == ["give 2D", "give", "give 2D"]
    assert game.view(1).known[0] == () and "2D" in hand(game.view(2).deal(), 0)
