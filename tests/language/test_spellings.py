import pytest

from conformance.protocol import parsed
from reference_impl import Game, Move, hand_of
from rummy_dsl import library, load, loads
from rummy_dsl.errors import NotationError
from rummy_dsl.model.names import names_of
from rummy_dsl.notation import read_move
from rummy_dsl.spellings import reader_of


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("discard HT", "discard TH"),
        ("discard h10", "discard TH"),
        ("discard ♠A", "discard AS"),
        ("discard [10♥]", "discard TH"),
        ("discard 🃏", "discard JK"),
        ("discard 🂽", "discard QH"),
        ("discard the Queen of Spades", "discard QS"),
        ("discard knight of cups", "discard QH"),
        ("discard false joker", "discard FJ"),
        ("meld 6s7s8s", "meld 6S 7S 8S"),
        ("meld h9h10hj", "meld 9H TH JH"),
        ("meld asksqs 🃏", "meld AS KS QS JK"),
        ("meld SJJKSK", "meld JS JK KS"),
        ("meld [8♥][9♥][10♥]", "meld 8H 9H TH"),
        ("meld [['7H', '8H', '9H'], ['KC', 'KD', 'KS']]", "meld 7H 8H 9H / KC KD KS"),
        ("meld pair h9 🃏=h9", "meld pair 9H JK=9H"),
        ("knock [KS] [AS, 2S, 3S] [7c7d7h]", "knock KS / AS 2S 3S / 7C 7D 7H"),
        ("knock (AS 2S 3S)", "knock / AS 2S 3S"),
        ("layoff 1 [S2,S3]", "layoff 1 2S 3S"),
        ("layoff 1 7 of hearts", "layoff 1 7H"),
    ],
)
def test_cards_as_others_write_them(written, plain):
    assert str(Move.parse(written)) == plain
    with pytest.raises(NotationError):
        parsed(written)


@pytest.mark.parametrize(
    ("card", "meanings"),
    [
        ("1S", "AS or TS"),
        ("11H", "JH or QH"),
        ("red 7", "7D or 7H"),
        ("blue 2", "2C or 2S"),
        ("RJ", "a joker or a jack"),
    ],
)
def test_what_could_mean_two_things_says_so(card, meanings):
    with pytest.raises(NotationError, match=f"could (mean|be) {meanings}"):
        Move.parse(f"discard {card}")


@pytest.mark.parametrize(
    ("game", "written", "plain"),
    [
        ("ten-contracts", "meld red 12, Blue 12 jk=12", "meld QH QS JK=Q"),
        ("ten-contracts", "layoff 1 red 1 r2 3r", "layoff 1 AH 2H 3H"),
        ("ten-contracts", "meld colour_group g1g5 jk=green", "meld colour_group AC 5C JK=C"),
        ("tile-rummy", "meld blue 13 black 13 13H", "meld KC KS KH"),
        ("chinchon", "discard 12 of coins", "discard KD"),
        ("chinchon", "knock 1S / 7 of cups, 10 of cups, the knight of cups", "knock AS / 7H JH QH"),
        ("gin", "discard 11H", "discard JH"),
        ("five-suit-rummy", "meld 7R R8 9★", "meld 7R 8R 9R"),
    ],
)
def test_a_game_reads_its_own_packs_names(game, written, plain):
    assert str(read_move(written, reader_of(load(game)))) == plain


def test_every_card_of_every_game_reads_back_from_its_name():
    for variant in map(load, library.games()):
        names, reader = names_of(variant), reader_of(variant)
        for card in names.pack.cards:
            assert reader.card(names.card(card)) == reader.card(str(card).lower()) == card


def test_an_authors_own_names_are_read():
    game = Game(loads('variant "X" extends gin\npack { suit_names: "oak leaves, bells, roses, shields" }'), seed=1)
    assert game.deadwood("ace of oak leaves, 2 of bells, 7 roses 8 roses 9 roses") == 3


def test_python_takes_them_too():
    assert hand_of("6s7s8s") == hand_of(["S6", "[7♠]", "8S"]) == hand_of("6S 7S 8S")
    game = Game(load("ten-contracts"), seed=1)
    game.play("draw")
    card = game.hand(game.turn)[0]
    game.play(f"discard {names_of(game.variant).card(card)}")
    assert game.pile[-1] == card


@pytest.mark.parametrize("word", ["and", "or", "then", "else", "where"])
@pytest.mark.parametrize(
    "form",
    [
        "{0} {{ on: knock, to: knocker, points: 3 }}",
        "{0} instead {{ on: knock, to: knocker, points: 3 }}",
        "{0}.on: knock\n  {0}.to: knocker\n  {0}.points: 3",
    ],
)
def test_an_entry_may_be_named_by_a_word_that_could_carry_on_the_line_before(word, form):
    text = f'variant "X" extends gin\nscore {{\n  undercut.points: 10\n  {form.format(word)}\n}}'
    assert loads(text).values[f"score.{word}.points"].value == 3
