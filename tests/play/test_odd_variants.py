"""Any variant that loads can be played, however its settings are mixed."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from reference_impl import Game, IllegalMove, Move, Resume, judge, listing
from reference_impl.bots import Bot
from reference_impl.lookahead import PATIENCE, Search
from reference_impl.moves import VERBS
from reference_impl.shapes import ENDLESS
from rummy_dsl import constants, loads
from tests.play.test_invariants import guesses, outline
from tests.play.variants import random_variant

MOVES = 70
LARGEST_HAND = 22  # Beyond this, exact deadwood takes most of the time and shows nothing new.


def all_cards(game):
    table = game._table
    held = [card for seat in range(game.players) for card in game.hand(seat)]
    laid = [card.card for meld in table.melds for card in meld.cards]
    aside = [card for record in table.records for card in record.aside]
    aside += [card for packet in table.packets for card in packet.cards]
    return Counter([*held, *laid, *aside, *table.stock, *table.pile, *filter(None, [table.indicator])])


def search_runs_out(table):
    """The takes alone use up the listing's patience, so it leaves out the deeper ones."""
    search = Search()
    for take in VERBS["take"].candidates(table):
        judge.by_the_rules(table, take, search)
        if search.work >= PATIENCE:
            return True
    return False


def checked_moves(game, rng):
    legal, before = game.legal_moves(), game.state()
    assert legal, "Stuck."
    assert len(set(legal)) == len(legal)
    for move in rng.sample(legal, min(8, len(legal))):
        assert game.is_legal(str(move)), f"{move} is listed and refused."
    outlines = [outline(move) for move in legal]
    for guess in guesses(game, rng) if len(legal) < listing.MOST_MOVES and rng.random() < 0.4 else ():
        try:
            trial = game.copy()
            trial.play(guess)
        except IllegalMove as refusal:
            assert refusal.reason
            assert trial.state() == before, f"Refusing {guess} changed the game."
        else:
            given_up = Move.parse(guess).count > 1 and search_runs_out(game._table)
            assert given_up or outline(Move.parse(guess)) in outlines, f"{guess} is legal and not listed."
    assert game.state() == before
    return legal


def random_move(legal, rng):
    """Each kind of move is about as likely as another, but those that end a hand are rarer."""
    verbs = sorted({move.verb for move in legal})
    [verb] = rng.choices(
        verbs, [{"drop": 1, "knock": 4, "meld": 40, "layoff": 40, "swap": 40}.get(v, 10) for v in verbs]
    )
    return rng.choice([move for move in legal if move.verb == verb])


def random_game(variant, rng):
    players, resume = rng.choice(constants.player_counts(variant)), None
    if rng.random() < 0.3:
        rounds = constants.value(variant, "match.rounds", players) or 9
        totals = [rng.choice([-40, 0, 0, 90, 200, 3000]) for _ in range(players)]
        resume = Resume(rng.randint(1, rounds), rng.randrange(players), totals, [rng.randrange(3)] * players)
    return Game(variant, players, rng.getrandbits(32), resume=resume)


def play_some(variant, rng):
    game, bot, dropped = random_game(variant, rng), Bot(0), Counter()
    skill = rng.choice([0, 0.5, 0.9])
    for _ in range(MOVES):
        assert all_cards(game) + dropped == Counter(game._table.rules.pack.cards), "A card was lost or copied."
        if game.hand_over:
            assert game.turn is None and game.legal_moves() == []
            assert all(abs(number) <= ENDLESS for number in (*game.scores, *game.totals))
            if game.match_over:
                assert game.winners
                return
            game.next_hand()
            dropped.clear()
        elif len(game.hand(game.turn)) > LARGEST_HAND:
            return
        else:
            legal = checked_moves(game, rng)
            move = bot.choose(game) if rng.random() < skill else random_move(legal, rng)
            seat, kept = game.turn, Counter(game.hand(game.turn)) - Counter(move.cards)
            game.play(move)
            dropped.update(kept if game._table.records[seat].dropped else ())  # By a drop, or by a wrong knock.


def odd_variants(examples):
    # A smaller seed is no simpler a variant, so there is nothing to shrink.
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(st.integers(0, 2**32))
    def check(seed):
        rng = random.Random(seed)
        text = random_variant(rng)
        note(text)
        play_some(loads(text), rng)

    check()


def test_some_odd_variants():
    odd_variants(12)


@pytest.mark.long
def test_many_odd_variants():
    odd_variants(1500)
