import pytest

from tests.faulty.catalogue import FAULTS
from tests.faulty.harness import Fault
from tests.faulty.search import Showdown
from tests.faulty.survey import as_they_are, findings, is_right, suite_for, with_habits

QUICK = [
    "Two things at once: lays off on the first listed meld that fits",
    "Phase or turn: draw during the upcard offer",
]


@pytest.mark.parametrize("name", QUICK)
def test_a_fault_is_caught_and_laid_to_its_rule(name):
    fault = next(fault for fault in FAULTS if fault.name == name)
    assert is_right(fault, findings(fault, suite_for(fault.game), house_rules=False))


@pytest.mark.long
def test_every_fault_is_caught_and_most_are_laid_to_their_rule():
    assert not as_they_are(FAULTS)


@pytest.mark.long
def test_no_habit_hides_a_fault():
    assert not with_habits(FAULTS)


def test_a_higher_knock_limit_is_one_finding():
    fault = Fault("Boundary", "a limit of 13", "gin", ("knock.limit",), "knock { limit: 13 }")
    assert [(rule, kind) for rule, _, kind in findings(fault, suite_for("gin"))] == [("knock.limit", "house rule")]


def test_the_search_that_faults_are_made_from_is_right():
    assert findings(Fault("None", "none", "gin", (), bent=Showdown), suite_for("gin")) == []
