"""A choice with a condition is refused, or else the rulebook says so."""

import re

import pytest

from rummy_dsl import VariantError, loads
from rummy_dsl.model.settings import FIELDS, SETTINGS
from rummy_dsl.model.vocabulary import CHOICE, TRUTH
from rummy_tools.rulebook import compose, render

PARENTS = ("rummy", "kalooki", "canasta", "indian-rummy", "ten-contracts", "samba")
# The rest of an entry, and a rule that uses it.
ENTRIES = {
    "melds.kinds": "melds.kinds.extras { size: 5, ranks: same, suits: same }",
    "deal.packets": "deal.packets.extras.cards: 2",
    "counters": "counters.extras { after: take, add: 1 }\nforbid.greed { move: take, when: player.extras >= 2 }",
    "endings": "endings.extras { after: discard, when: turn is 20 }",
    "score": "score.extras { on: going_out, to: winner, points: 5 }",
}
CHOICES = [each for each in SETTINGS.values() if each.type == CHOICE]
CHOICES += [each for each in FIELDS.values() if each.type == CHOICE or (each.type == TRUTH and each.default)]


def book(parent, setting, value):
    section, _, field = setting.path.partition(".*.")
    entry = re.sub(rf", {field}: \w+", "", ENTRIES[section]) if field else ""
    lines = f"{entry}\n{setting.path.replace('*', 'extras')}: {value}"
    variant = loads(f'variant "X" extends {parent}\nplayers: 2 to 4\nsides: if players is 4 then 2 else no\n{lines}\n')
    return render.markdown(compose.rulebook(variant))


def books_that_differ(setting):
    first, *others = setting.choices or ("no", "yes")
    for parent, other in [(parent, other) for parent in PARENTS for other in others]:
        try:
            plain = {book(parent, setting, word) for word in (first, other)}
        except VariantError:
            continue
        if len(plain) == 2:
            return parent, f"if players is 2 then {first} else {other}", plain
    raise AssertionError(f"No book shows {setting.path}.")


@pytest.mark.parametrize("setting", CHOICES, ids=lambda setting: setting.path)
def test_a_condition_on_a_choice_is_printed_or_refused(setting):
    parent, value, plain = books_that_differ(setting)
    if setting.unconditional:
        with pytest.raises(VariantError, match="cannot depend on anything"):
            book(parent, setting, value)
    else:
        assert book(parent, setting, value) not in plain


def test_each_sort_of_counter_is_told_and_a_ban_claims_neither():
    text = book("rummy", FIELDS["counters.*.lasts"], "if players is 2 then hand else match")
    assert re.search(r"With two players: [^:]*every hand[^:]* Otherwise: [^:]*the match", text)
    assert "twice in the match" not in text


def test_an_ending_may_be_void_at_some_tables():
    text = book("rummy", FIELDS["endings.*.void"], "players is 2")
    assert re.search(r"With two players: [^:]*the hand is void[^:]* Otherwise: [^:]*the hand ends", text)
