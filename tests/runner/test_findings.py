"""One cause is one finding, and a report says what is wrong with the very move."""

import sys
from dataclasses import replace
from functools import cache

import pytest

from conformance import suites
from conformance.diagnose.misses import read
from conformance.reports import html_report, terminal, verdict
from conformance.runner.engine import EngineError, LocalEngine, ProcessEngine
from conformance.runner.selection import Known
from conformance.runner.session import Session
from conformance.runner.validation import validate
from reference_impl import Game
from rummy_dsl import load, loads
from tests.engines import naming
from tests.engines.helpers import house
from tests.engines.house_rules import one_or_two
from tests.faulty.bent import Bent
from tests.runner import samples


@cache
def short_suite(game):
    """A share of the cases for two, to save time."""
    suite = suites.stored(load(game))
    return replace(suite, cases=tuple(case for case in suite.cases if case.players == 2 and len(case.steps) < 14))


def report_on(game, bent=Bent, lines="", **options):
    return validate(short_suite(game), lambda: LocalEngine(bent(house(game, lines)).answer), as_name=game, **options)


def text(report):
    return " ".join(terminal.render(report, str).split())


class UsesACardTwice(Bent):
    def accepts(self, tried):
        twice = len(set(tried.cards)) < len(tried.cards) and self.holds([*set(tried.cards)])
        return tried.verb == "meld" and tried.rule == "turn.cards_held" and twice


@pytest.fixture(scope="module")
def both():
    return report_on("rummy", UsesACardTwice, "cards { value by card { jacks: 11, else: inherited } }")


def test_a_bug_comes_before_a_house_rule_which_has_its_line(both):
    assert [(finding.kind, finding.rule) for finding in both.findings] == [
        ("bug", "turn.cards_held"),
        ("house rule", "cards.value"),
    ]
    assert text(both).startswith("Probable bugs 1. turn.cards_held: An illegal `meld` is accepted")
    assert "Your engine plays `cards { value by card { jacks: 11, else: inherited } }`" in text(both)


def test_a_finding_speaks_of_its_own_move_and_works_the_score(both):
    assert "twice, and the hand holds it once" in text(both) and "End your turn" not in text(both)
    assert "just got" in text(both) and "score.hands_left" in text(both)


def test_the_house_rules_are_given_as_a_file_that_plays_them(both):
    assert "The house rules, as one variant file variant" in text(both) and "<pre>" in html_report.render(both, str)
    assert Game(loads(both.as_played), 2, seed=1).deadwood("JC QC") == 21


def test_an_error_says_at_which_move_and_why_that_was_illegal():
    def crashes(request, reply):
        return {"error": "oops"} if reply.get("ok") is False else reply

    cases = [samples.case("draw.may_throw_back/refused")]
    said = text(validate(samples.suite(), samples.engine(crashes), cases=cases))
    assert "At an illegal `discard`: The engine reported an error: oops" in said
    assert "Expected refused Got an error Why" in said


def test_an_error_that_the_engine_reports_comes_with_its_log():
    code = "import sys\nfor _ in sys.stdin: print('line 7', file=sys.stderr); print('{\"error\": 1}', flush=True)"
    with ProcessEngine([sys.executable, "-c", code]) as engine, pytest.raises(EngineError) as raised:
        Session(engine, "gin")
    assert raised.value.log == ("line 7",)


def test_findings_change_no_outcome_or_count(both):
    plain = report_on(
        "rummy", UsesACardTwice, "cards { value by card { jacks: 11, else: inherited } }", house_rules=False
    )
    assert [(each.outcome, each.step) for each in plain.results] == [(each.outcome, each.step) for each in both.results]
    assert both.at_fault.keys() == {each.case.id for each in both.results if each.outcome == "failed"}


def test_the_page_links_its_findings_and_puts_failing_rules_first(both):
    page = html_report.render(both, str)
    assert all(f'href="#finding-{number}"' in page and f'id="finding-{number}"' in page for number in (1, 2))
    rules = page.partition("Coverage by rule")[2]
    assert rules.rindex('class="fails"') < rules.index('class="conforms"')


def test_a_bug_behind_a_wrong_answer_to_a_probe_is_found():
    class Both(Bent):
        def accepts(self, tried):
            return tried.rule == "draw.may_throw_back"

        def refuses(self, tried):
            return str(tried.move) == "discard QD"

    cases = [samples.case("draw.may_throw_back/refused")]
    report = validate(samples.suite(), lambda: LocalEngine(Both(load("gin")).answer), cases=cases)
    titles = sorted(verdict.title(finding).partition(",")[0] for finding in report.findings)
    assert titles == ["A legal `discard` is refused", "An illegal `discard` is accepted"]
    assert (report.count("failed"), report.at_fault) == (1, {cases[0].id: "draw.may_throw_back"})


def test_two_bugs_under_one_rule_are_two_findings():
    class Both(Bent):
        def accepts(self, tried):
            early = tried.verb == "discard" and not self.has_drawn and self.holds(tried.cards)
            return early or (tried.verb == "draw" and self.has_drawn and self.game.turn is not None)

    found = report_on("rummy", Both, house_rules=False).findings
    assert sorted((finding.rule, *finding.shown.verbs) for finding in found) == [
        ("turn.order", "discard"),
        ("turn.order", "draw"),
    ]


def test_a_score_shows_both_arrangements():
    said = text(validate(samples.suite(), samples.engine(house_rules="score { undercut { points: 10 } }")))
    assert "Shown seat 0: " in said and "seat 1: 4C 5C 6C" in said and "seat 1: +25 score.undercut" in said


def test_a_rule_that_an_earlier_kit_blamed_still_covers_its_failures():
    lines = "cards { value by card { jacks: 11, else: inherited } }"
    assert report_on("rummy", lines=lines, known=[Known(1, "score.hands_left", is_rule=True)]).is_acceptable


def test_skips_name_the_rules_and_the_way_to_run_them():
    def two_only(request, reply):
        return {"unsupported": "two only"} if request.get("players", 2) > 2 else reply

    suite = suites.stored(load("rummy"))
    cases = [case for case in suite.cases if case.rules[0].startswith(("players", "match."))]
    said = text(validate(suite, samples.engine(two_only, ["meld", "play"], game="rummy"), cases=cases))
    assert (
        "`--players 2`" in said and "match.target" in said.partition("leaves unchecked:")[2] and "add `match`" in said
    )
    assert "match.rounds" not in said and "match.eliminated" not in said


def test_a_hand_size_is_named_though_the_adapter_refuses_a_deal_of_any_other():
    def strict(request, reply):
        return {"ok": False} if any(len(hand) != 7 for hand in request.get("hands", ())) else reply

    suite = short_suite("gin")
    engine = samples.engine(strict, ["play"], "deal { hand_size: 7 }")
    cases = [case for case in suite.cases if case.rules[0].startswith(("deal.", "draw.", "turn."))]
    found = validate(suite, engine, cases=cases, shrinking=False).findings
    assert [finding.line for finding in found] == ["deal { hand_size: 7 }"]


@pytest.mark.parametrize("no_answer", [{"error": "no upcard"}, {"unsupported": "no upcard"}])
def test_rules_under_which_an_adapter_breaks_are_not_taken_for_its_own(no_answer):
    def make():
        engine = UsesACardTwice(load("rummy"))
        return LocalEngine(
            lambda asked: no_answer if "hands" in asked and not asked.get("upcard") else engine.answer(asked)
        )

    suite = short_suite("rummy")
    cases = [case for case in suite.cases if case.rules[0].startswith(("turn.cards_held", "draw."))]
    report = validate(suite, make, cases=cases, shrinking=False)
    assert [(finding.kind, finding.rule) for finding in report.findings] == [("bug", "turn.cards_held")]


@pytest.mark.long
@pytest.mark.parametrize("seed", [2, 6, 8, 16, 144])
def test_random_house_rules_are_named_exactly(seed):
    game, rules = one_or_two(seed)
    assert naming.are_exact(game, rules, naming.findings(game, rules))


def test_a_rule_that_refuses_a_move_of_the_script_spoils_nothing_where_the_engine_refuses_it_too():
    session = Session.of(samples.engine(house_rules="knock { limit: 9 }")(), samples.suite(), "gin")
    case = samples.case("knock.limit/at-the-limit")
    case = replace(case, steps=(*case.steps, *samples.case("melds.ace/low").steps))
    parent, own = (read(variant, case, session) for variant in (load("gin"), house("gin", "knock { limit: 9 }")))
    assert parent.misses and not own.misses and own.reached >= parent.reached


@pytest.mark.slow
def test_missing_bonuses_are_each_named_and_none_is_made_to_cancel_another():
    suite = suites.stored(load("gin"))
    cases = [case for case in suite.cases if case.rules[0].startswith("match.") or "play" not in case.features]
    engine = samples.engine(features=["play", "match"], house_rules="score { game: off, shutout: off, boxes: off }")
    found = validate(suite, engine, cases=cases, shrinking=False).findings
    assert sorted(finding.line for finding in found) == [
        f"score {{ {name}: off }}" for name in ("boxes", "game", "shutout")
    ]
