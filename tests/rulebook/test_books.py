"""Whole rulebooks, for every game and every recipe of the cookbook."""

import io
import re
from functools import cache
from pathlib import Path

import pypdf
import pytest

from conformance import equivalence
from conformance.mutants import mutants
from rummy_dsl import constants, english, library, load, loads
from rummy_dsl.english.passages import Writer
from rummy_dsl.model import features
from rummy_dsl.model.declaring import Topic
from rummy_dsl.model.settings import RULES, SETTINGS
from rummy_dsl.model.verbs import PLAYER_VERBS
from rummy_dsl.model.vocabulary import GAME
from rummy_dsl.review import review
from rummy_tools.rulebook import compose, render
from rummy_tools.rulebook.contents import BANS, CHAPTERS
from rummy_tools.rulebook.document import Entries, Figure
from rummy_tools.rulebook.score_pad import score_pad
from tests.rulebook.prose import Page, faults

RECIPES = sorted(map(str, Path("examples").glob("**/*.rummy")))
EVERYTHING = [*library.games(), *RECIPES, *library.house_rules()]
SAMPLE = ["gin", "hand-and-foot", "shanghai-rummy", "okey-101"]


def quick_or_slow(names):
    return [pytest.param(name, marks=() if name in SAMPLE else pytest.mark.slow) for name in names]


@cache
def variant(name):
    """A game, or a ready-made house rule on the first game that it fits."""
    if name not in library.house_rules():
        return load(name)
    return loads(f'variant "X" extends {review(name).fits[0]} with {name}\n')


@cache
def book(name):
    return compose.rulebook(variant(name))


def child(lines, parent):
    return loads(f'variant "X" extends {parent}\n{lines}\n')


def pages(pdf):
    return [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


def figures(made):
    return {block.title: block for section in made.sections for block in section.blocks if isinstance(block, Figure)}


def answers(made):
    (entries,) = next(section.blocks for section in made.sections if section.anchor == "disputes")
    assert isinstance(entries, Entries)
    return {item.text[-1].link: item.text[0].text for item in entries.items}


def rules_alone(game):
    """Without the pictures, and without the list of differences."""
    composer = compose.Composer(game, pictures=False)
    return [composer.section(chapter) for chapter in CHAPTERS]


@pytest.mark.parametrize("name", [*library.games(), *RECIPES, *quick_or_slow(library.house_rules())])
def test_a_book_is_prose_with_an_anchor_for_every_rule(name):
    page = Page(render.html(book(name)))
    assert [fault for line in page.text.splitlines() for fault in faults(line)] == []
    assert len(page.ids) == len(set(page.ids))
    assert set(features.in_force(variant(name))) <= set(page.ids)
    assert {link[1:] for link in page.links} <= set(page.ids)
    markdown = render.markdown(book(name))
    assert set(re.findall(r"\]\(#([^)]+)\)", markdown)) <= set(re.findall(r'<a id="([^"]+)">', markdown))


@pytest.mark.parametrize("name", quick_or_slow(EVERYTHING))
def test_pdfs_and_that_the_summary_and_the_score_pad_fit_one_page(name):
    assert "Glossary" in "".join(pages(render.pdf(book(name))))
    summary = compose.summary(variant(name))
    last_word = [item for block in summary.sections[-1].blocks for item in getattr(block, "items", ()) if item.text][-1]
    for paper in render.PAPERS:
        (page,) = pages(render.pdf(summary, paper))
        assert "".join(span.text for span in last_word.text).split()[-1] in page
    assert len(pages(render.pdf(score_pad(variant(name)), "letter"))) == 1


@pytest.mark.parametrize(
    ("name", "absent"),
    [
        ("rummy", "knock|deadwood|wild|joker|buy|contract|partner|swap|indicator"),
        ("gin", r"wild|joker|\bbuy|contract|partner|goes out|\bdrop"),
        ("canasta", r"knock|deadwood|\bbuy|\ba run\b|ace (is )?(low|high)|swap"),
        ("indian-rummy", r"knock|\bbuy|contract"),
    ],
)
def test_a_rule_that_is_switched_off_leaves_no_trace(name, absent):
    assert re.findall(absent, Page(render.html(book(name))).text, re.IGNORECASE) == []


@pytest.mark.parametrize(
    ("name", "step"),
    [*((name, 7) for name in SAMPLE), *(pytest.param(name, 1, marks=pytest.mark.long) for name in library.games())],
)
def test_changing_any_rule_changes_the_text(name, step):
    game, unnoticed = variant(name), []
    before, writer = rules_alone(game), Writer(game)
    for mutant in list(mutants(game))[::step]:
        if matters(writer, mutant) and (changed := mutant.applied_to(game)) and rules_alone(changed) == before:
            plays_the_same = in_an_unused_row(game, changed, mutant.path) or equivalence.reason(game, mutant, changed)
            unnoticed += [str(mutant)] * (not plays_the_same)
    assert not unnoticed, "\n".join(unnoticed)


def in_an_unused_row(game, changed, path):
    if path not in SETTINGS:
        return False
    counts = constants.player_counts(game)
    old, new = ([constants.value(each, path, players=count) for count in counts] for each in (game, changed))
    return old == new and constants.UNKNOWN not in old


def matters(writer, mutant):
    """A change to a rule that is not in force shows nowhere, nor does one that no player could tell."""
    no_such_card = mutant.path == "cards.value" and "jokers" in mutant.change and not writer.outline.has("jokers")
    unseen = mutant.path == "turn.passes_to" and writer.outline.has("two_players")
    unseen |= mutant.path in ("cards.value", "cards.wild_counts_as") and writer.passage(mutant.path).quiet
    return set(mutant.rules) & set(writer.in_force) and not no_such_card and not unseen


@pytest.mark.parametrize("setting", [s for s in SETTINGS.values() if s.moment > GAME], ids=lambda s: s.path)
def test_any_setting_may_be_a_table_or_an_if(setting):
    others = {"number": "2", "truth": "yes", "range": "3 to 5", "kind": "fives", "contract": "2 runs"}
    others |= {"player": "dealer", "players": "dealer"}
    first = setting.choices[-1] if setting.choices else others[setting.type]
    first = {"yes": "no"}.get(setting.default, first) if setting.type == "truth" else first
    first = {"turn.draw": "optional", "turn.discard": "optional", "cards.false_jokers_play_as": "5H"}.get(
        setting.path, first
    )
    section, key = setting.path.split(".")
    parent = {"knock": "gin", "deadwood": "indian-rummy", "opening": "german-rummy", "turn": "rummy"}.get(
        section, "contract-rummy"
    )
    parent = {
        "pack.skips": "ten-contracts",
        "pack.false_jokers": "okey-101",
        "cards.false_jokers_play_as": "okey-101",
    }.get(setting.path, parent)
    forms = (
        f"{key}: if round is 2 then {first} else inherited",
        f"{key} by round {{ 1: inherited, 2: {first}, else: inherited }}",
    )
    for form, make in zip(forms, (compose.rulebook, compose.summary), strict=True):
        game = child(f"{section} {{ {form} }}", parent)
        page = Page(render.html(make(game)))
        assert [fault for line in page.text.splitlines() for fault in faults(line)] == []


def test_a_summary_still_says_when_each_line_is_scored():
    assert "### When a player knocks" in render.markdown(compose.summary(variant("gin")))


def test_every_topic_and_every_ban_has_one_place():
    placed = [part for chapter in CHAPTERS for part in chapter.parts if isinstance(part, Topic)]
    assert sorted(placed, key=str) == sorted({rule.topic for rule in RULES.values()}, key=str)
    assert BANS.keys() == set(PLAYER_VERBS)


def test_a_line_that_can_never_apply_is_left_out():
    text = render.markdown(compose.summary(child("score { shutout { when: no } }", "gin")))
    assert "Boxes" in text and "Shutout" not in text


def test_a_child_opens_with_what_differs():
    first = book("examples/friday-gin.rummy").sections[0]
    assert first.title == "What differs from Gin Rummy"
    assert [item.name for item in first.blocks[1].items] == ["Deadwood limit", "Target", "Undercut"]


def test_all_that_changes_with_the_round_is_one_table():
    assert "| 11 | Kings | 13 |" in render.markdown(book("three-thirteen"))
    assert "| 9 | 4 | Three sets of three and one run of five |" in render.markdown(book("shanghai-rummy"))
    assert "| 7 | 12 | Three runs of at least four cards |" in render.markdown(score_pad(variant("contract-rummy")))


@pytest.mark.parametrize("limit", [3, 7, 10])
def test_the_showdown_is_played_at_the_knock_limit(limit):
    showdown = figures(compose.rulebook(child(f"knock {{ limit: {limit} }}", "gin")))["A showdown"]
    ann, ben = (row.fans[-1] for row in showdown.rows)
    deadwood = [sum(min(face.card.rank, 10) for face in fan.faces) for fan in (ann, ben)]
    assert deadwood[0] == limit
    assert showdown.sheet.rows[-1][1][0].text == str(deadwood[1] - limit)


def test_nobody_is_shown_going_out_without_what_that_needs():
    ann = figures(book("canasta"))["Scoring a hand"].rows[0]
    assert max(len(fan.faces) for fan in ann.fans) >= 7


@pytest.mark.parametrize("name", library.games())
def test_every_game_has_pictures_of_melds_and_of_a_score(name):
    titles = figures(book(name)).keys()
    melds, *scores = (english.worded(variant(name), each) for each in ("Is it a meld?", "Scoring a hand", "A showdown"))
    assert melds in titles and titles & set(scores)


@pytest.mark.parametrize(
    ("parent", "lines", "rule", "answer"),
    [
        ("rummy", "", "draw.may_throw_back", "No"),
        ("contract-rummy", "", "draw.may_throw_back", "No"),
        ("rummy", "draw { may_throw_back: yes }", "draw.may_throw_back", "Yes"),
        ("rummy", "", "melds.ace", "Neither"),
        ("rummy-500", "", "melds.ace", "Only the first"),
        ("rummy", "melds { ace: round_the_corner }", "melds.ace", "Both"),
        ("kalooki", "", "going_out.last_card", "Yes"),
        ("kalooki", "", "opening.points", "No"),
        ("german-rummy", "", "melds.swap_wilds", "Yes"),
        ("contract-rummy", "", "melds.swap_wilds", "No"),
        ("gin", "", "knock.winner", "Your opponent wins the hand. With 10 each, you score 0 points and they score 25"),
        ("canasta", "", "melds.layoff_on", "No"),
        ("canasta", "", "draw.cannot_take", "No"),
        ("canasta", "", "draw.may_throw_back", "Yes"),
        ("gin", "", "stock.runs_out", "No"),
        ("block-rummy", "", "stock.runs_out", "Yes"),
    ],
)
def test_disputes(parent, lines, rule, answer):
    assert answers(compose.rulebook(child(lines, parent)))[rule].startswith(answer)


def test_an_examples_note_is_printed_in_place_of_the_kits_reason():
    text = 'variant "A" extends rummy\nexample "Low" { hands: ["QH KH AH"], play: ["draw"], refused: ["meld QH KH AH"]'
    plain, noted = (render.markdown(compose.rulebook(loads(text + end))) for end in (" }", ', note: "No <b>." }'))
    assert "But Ann may not meld Q♥ K♥ A♥. The ace is low" in plain
    assert "But Ann may not meld Q♥ K♥ A♥. No \\<b\\>." in noted
