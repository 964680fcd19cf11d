"""`rummy diff`, and that each position it shows is true."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.runner.direct import first_difference
from rummy_dsl import load, loads
from rummy_tools.cli.main import rummy
from rummy_tools.workbench.comparison import changes, position
from rummy_tools.workbench.parting import aimed_cases, find_parting
from tests.games.house_rules import SHOWN

EXAMPLES = Path(__file__).parents[2] / "examples"
GIN = load("gin")


def diff(*arguments):
    result = CliRunner().invoke(rummy, ["diff", "--jobs", "1", *map(str, arguments)])
    return result.exit_code, " ".join(result.output.split())


def child(lines):
    return loads(f'variant "Child" extends gin\n{lines}', "child")


def shown(other, rule):
    """What comes of the position in Gin and in the other, found among Gin's cases alone."""
    parting = find_parting(GIN, other, rule, lambda variant: aimed_cases(GIN) if variant is GIN else ())
    if parting is None:
        return None
    case = parting.result.case
    assert first_difference(GIN, case) is None
    assert first_difference(parting.rival, case) == parting.result.step
    return position(parting)[1:], parting.rival is other


def test_each_difference_is_told_with_a_position():
    status, told = diff("gin", EXAMPLES / "friday-gin.rummy")
    assert status == 0
    assert "differ in three rules" in told
    assert all(f"({rule})" in told for rule in ("knock.limit", "score.undercut", "match.target"))
    assert "gin: allowed friday-gin: not allowed" in told
    assert "friday-gin: the match goes on" in told
    assert "No position" not in told


def test_the_words_come_first_and_the_search_stops_in_time(tmp_path):
    file = tmp_path / "sheet.rummy"
    file.write_text('variant "S" extends shanghai-rummy\nbuy { penalty_cards: 2, per_hand: 1 }', encoding="utf-8")
    status, told = diff("shanghai-rummy", file, "--seconds", "0.1")
    assert status == 0
    assert told.index("(buy.per_hand)") < told.index("No time was left to find positions for buy.penalty_cards and")


def test_two_spellings_of_one_game_do_not_differ():
    status, told = diff(EXAMPLES / "friday-gin.rummy", EXAMPLES / "friday-gin.yaml")
    assert (status, told.endswith("friday-gin.yaml have the same rules.")) == (0, True)


def test_a_missing_file_is_an_error():
    assert diff("gin", "nowhere.rummy")[0] == 2


def test_a_note_is_a_difference_with_no_position_and_stays_text(tmp_path):
    file = tmp_path / "noted.rummy"
    file.write_text('variant "N" extends gin\nnotes { tea: "The loser makes [bold]tea[/bold]." }', encoding="utf-8")
    assert diff("gin", file)[1].endswith("gin: There is no such note. noted: The loser makes [bold]tea[/bold].")


@pytest.mark.parametrize(
    ("lines", "rule", "outcomes"),
    [
        ("knock { limit: 7 }", "knock.limit", ("allowed", "not allowed")),
        ("melds { ace: high_or_low }", "melds.ace", ("not a meld", "a meld")),
        (
            "deal { hand_size: 7 }",
            "deal.hand_size",
            ("the players hold 10 and 10 cards", "the players hold 7 and 7 cards"),
        ),
        ("pack { jokers: 2 }", "pack.jokers", ("the right pack", "the wrong pack")),
    ],
)
def test_what_comes_of_a_position(lines, rule, outcomes):
    assert shown(child(lines), rule) == (outcomes, True)


def test_a_rule_that_others_hide_is_shown_alone():
    other = child("deal { hand_size: 7 }\nscore { undercut { points: 10 } }")
    (usual, changed), in_both = shown(other, "score.undercut")
    points = [sum(int(word) for word in told.split() if word.isdigit()) for told in (usual, changed)]
    assert (points[0] - points[1], in_both) == (15, False)


def test_another_rules_position_is_never_passed_off(tmp_path):
    file = tmp_path / "same.rummy"
    lines = "knock { limit: 7 }\nscore { undercut { points: if players is 2 then 24 + 1 else 0 } }"
    file.write_text(f'variant "Same" extends gin\n{lines}', encoding="utf-8")
    assert shown(load(file), "score.undercut") is None


@pytest.mark.long
@pytest.mark.parametrize("rule", SHOWN[::6], ids=lambda rule: rule.name)
def test_a_house_rule_gets_a_position(rule):
    usual, variant = load(rule.game), rule.variant()
    partings = (find_parting(usual, variant, change.rule) for change in changes(usual, variant))
    told = position(next(filter(None, partings)))
    assert told.in_source != told.in_rival
