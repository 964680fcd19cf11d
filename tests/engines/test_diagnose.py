import subprocess
from functools import cache, partial
from pathlib import Path

import pytest
from click.testing import CliRunner

import conformance.diagnose
from conformance.diagnose import diagnose, tables
from conformance.diagnose.draft import Draft
from conformance.diagnose.evidence import Evidence
from conformance.diagnose.heir import Heir
from conformance.diagnose.search import Search
from conformance.generator import generate
from conformance.runner.session import Session
from rummy_dsl import english, exchange, load
from rummy_dsl.cards import parse_cards
from rummy_dsl.errors import RummyError
from rummy_tools.cli.main import rummy
from tests.engines.helpers import RUMMY, house, public, reference, sevens_count_twice

long = pytest.mark.long


@pytest.fixture
def brief_suites(monkeypatch):
    made = cache(partial(generate, brief=True))
    monkeypatch.setattr(conformance.diagnose, "generate", lambda variant, brief: made(variant))
    monkeypatch.setattr(conformance.diagnose, "current", lambda variant, jobs: made(variant))


def examine(game, new_engine):
    return diagnose(Heir(game, Path("found.rummy")).variant, new_engine, game)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("gin", "knock { limit: 7 }\nscore { undercut { points: 13 } }\nmatch { target: 137 }"),
        pytest.param("gin", "score { game { points: 70 }, boxes { points: 15 * player.hands_won } }", marks=long),
        pytest.param("rummy", "deal { hand_size: 6 }\ndraw { pickup: any_depth }\nstock { refills: 3 }", marks=long),
        pytest.param("rummy-500", "opening { points: 23 }\nmelds { ace: round_the_corner }", marks=long),
    ],
)
def test_numbers_are_measured_and_rules_are_withheld(game, lines, brief_suites):
    def tamper(request, reply):
        assert "rules" not in request
        return reply

    truth = house(game, lines)
    found = examine(game, reference(truth, tamper))
    assert found.conforms
    assert exchange.digest(found.variant) == exchange.digest(truth)


def test_a_draft_that_changes_the_players_is_pruned():
    session = Session(reference(house("rummy", "players: 2"))(), "rummy")
    evidence = Evidence(Heir("rummy", Path("found.rummy")).variant, session)
    draft = Draft(lines=(("players", "2"),))
    assert Search(evidence, False, lambda: False, wary=False).prune(draft) == draft


@long
def test_the_target_is_found_without_resume(brief_suites):
    def tamper(request, reply):
        return reply | {"features": ["play", "legal", "match"]} if request["op"] == "hello" else reply

    found = examine("gin", reference(house("gin", "match { target: 150 }"), tamper))
    assert found.conforms and found.draft == Draft(lines=(("match.target", "150"),))


@long
@pytest.mark.parametrize(
    "lines",
    [
        "stock { refill: turned_over, runs_out: when_drawn_from, new_upcard: no, refills: 0 or more }",
        "stock { refill: turned_over, keep_top: yes }",
        "players: 2 to 8\ndeal { hand_size: 6 }",
    ],
)
def test_an_engine_that_takes_no_shuffle(lines, brief_suites):
    def tamper(request, reply):
        return reply | {"features": ["play", "legal", "meld"]} if request["op"] == "hello" else reply

    truth = house("rummy", lines)
    found = examine("rummy", reference(truth, tamper))
    assert found.conforms
    assert english.differences(truth, found.variant) == []


def test_a_slip_on_the_wire_is_explained_at_once():
    def tamper(request, reply):
        return {"accepted": True} if request["op"] == "move" else reply

    with pytest.raises(RummyError, match="needs mending first"):
        examine("gin", reference(load("gin"), tamper))


@long
def test_what_no_rule_explains_is_a_probable_bug(brief_suites):
    found = examine("gin", reference(house("gin", "knock { limit: 8 }"), sevens_count_twice))
    assert found.draft == Draft(lines=(("knock.limit", "8"),))
    assert not found.conforms
    assert all({"7C", "7S"} <= set(case.steps[-1].cards) for case in found.bugs.suite.cases)


@long
@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("openspiel", "draw.may_throw_back score.undercut stock.runs_out forbid.last_discard endings.all_throw_back"),
        ("rlcard", "deal.extra_card deal.upcard draw.may_throw_back knock.layoffs stock.runs_out score.margin"),
    ],
)
def test_the_public_engines_differences_are_named(name, rules):
    found = examine("gin", public(name))
    named = {rule for rule, *_ in english.differences(load("gin"), found.variant)}
    assert {*rules.split(), "knock.without_discard"} <= named
    assert any(rule.startswith("endings.too_many") for rule in named)


def test_measurements_are_written_briefly():
    assert tables.by_players({2: 9, 3: 9}) == "9"
    assert tables.by_players({2: 9, 3: 7, 4: 7}) == "by players {\n  2: 9\n  3 to 4: 7\n}"
    assert tables.kind_of(parse_cards("2C 2D 2H 2S AD AH QS JK")) == "red aces and twos and jokers and QS"
    fives = house("rummy", "cards { value by card { twos to nines: 5, QS: 40, else: inherited } }")
    written = tables.value_table(tables.values_of(load("rummy")), tables.values_of(fives))
    assert written == "by card {\n  twos to nines: 5\n  QS: 40\n  else: inherited\n}"


def test_a_diagnosis_can_extend_a_file_in_another_folder(tmp_path):
    parent, output = tmp_path / "ours.rummy", tmp_path / "out" / "found.rummy"
    parent.write_text('variant "Ours" extends gin\nmatch { target: 50 }\n', encoding="utf-8")
    heir, draft = Heir(str(parent), output), Draft(("throw-back",), (("score.gin.points", "9"),))
    output.parent.mkdir()
    output.write_text(heir.text(draft, "an engine"), encoding="utf-8")
    assert exchange.digest(load(output)) == exchange.digest(heir.variant(draft)) != exchange.digest(load(parent))


@pytest.mark.parametrize(("name", "said"), [("mine.rummy", "--force"), ("mine.txt", ".rummy")])
def test_a_file_is_never_replaced_unasked(name, said, tmp_path):
    (tmp_path / name).write_text("mine", encoding="utf-8")
    done = CliRunner().invoke(rummy, ["diagnose", "gin", "--engine", "none", "-o", str(tmp_path / name)])
    assert done.exit_code == 2 and said in done.output
    assert (tmp_path / name).read_text(encoding="utf-8") == "mine"


@long
def test_the_command_writes_a_file_that_validate_passes(tmp_path):
    (tmp_path / "gin.rummy").write_text('variant "G" extends gin\nknock { limit: 6 }\n', encoding="utf-8")
    engine = ["--engine", subprocess.list2cmdline([*RUMMY, "engine", "gin.rummy"])]
    run = partial(subprocess.run, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    said = run([*RUMMY, "diagnose", "gin", *engine, "-o", "found.rummy"]).stdout
    assert "no more than 6" in " ".join(said.split())
    run([*RUMMY, "validate", "found.rummy", *engine, "--as", "gin"])
