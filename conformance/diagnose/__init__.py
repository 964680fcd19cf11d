"""Finding out which rules an engine really plays.

A draft starts as the parent with what can be measured outright. The engine is then watched on hands played
by the draft's rules, and the draft is mended until it explains them. Last, the draft's own suite is run: that
either confirms it, or gives more to explain.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from conformance.diagnose.draft import Draft
from conformance.diagnose.inquiry import Inquiry, needs_mending
from conformance.fuzz import findings
from conformance.generator import generate
from conformance.runner.engine import Engine
from conformance.runner.remembering import Remembering
from conformance.runner.report import Report
from conformance.runner.session import Session
from conformance.runner.validation import validate
from conformance.suite import Case, Suite
from conformance.suites import current, stored
from rummy_dsl import Variant
from rummy_dsl.errors import RummyError
from rummy_dsl.model import features

QUIET_SITTINGS, MOST_SUITES = 3, 4
DEALING = ("pack.decks", "pack.jokers", "deal.hand_size", "deal.extra_card", "deal.upcard")


class Diagnosis(NamedTuple):
    draft: Draft
    variant: Variant
    report: Report
    """Of the variant's own suite, on the engine."""
    bugs: Report | None
    """Of a suite of all that went unexplained, there or in other hands, each cut down."""
    cut_short: bool

    @property
    def conforms(self) -> bool:
        return self.report.verdict != "fails" and self.bugs is None


def diagnose(
    load: Callable[[Draft], Variant],
    new_engine: Callable[[], Engine],
    name: str,
    *,
    seconds: float = math.inf,
    jobs: int | None = 1,
    on_stage: Callable[[str], None] = lambda stage: None,
) -> Diagnosis:
    """`load` gives the variant that a draft makes of the parent. The engine is sent `name`, and no rules."""
    with closing(new_engine()) as engine:
        deadline = time.monotonic() + seconds
        inquiry = Inquiry(Session(Remembering(engine), name), load, lambda: time.monotonic() > deadline)
        on_stage("Watching the engine play")
        inquiry.watch(QUIET_SITTINGS)
        inquiry.study(_rare_situations(inquiry))
        for left in reversed(range(MOST_SUITES)):
            on_stage("Running the suite of the rules found so far")
            variant = inquiry.evidence.rules(inquiry.draft)
            report = _run(current(variant, jobs), new_engine, name)
            if report.verdict != "fails" or not left or not inquiry.learn_from(report.results, inquiry.draft):
                break
        on_stage("Cutting down what no rule explains")
        cases = [*(finding.shown.case for finding in report.findings), *inquiry.unexplained()]
        bugs = findings(variant, cases, inquiry.session) if cases else None
    return Diagnosis(inquiry.draft, variant, report, bugs, inquiry.search.out_of_time)


def _rare_situations(inquiry: Inquiry) -> Sequence[Case]:
    """Cases that can be had quickly. Each surprise met now saves making a second full suite."""
    draft, rules = inquiry.draft, inquiry.evidence.rules
    parent, variant = rules(Draft()).parent, rules(draft)
    if parent and all(parent.values[path] == variant.values[path] for path in DEALING) and (suite := stored(parent)):
        return suite.cases
    # A hand that ends in a knock has far more rare outcomes than one that ends in going out.
    return generate(variant, brief=True).cases if features.of(variant).has("knocking") else ()


def _run(suite: Suite, new_engine: Callable[[], Engine], name: str) -> Report:
    report = validate(suite, new_engine, as_name=name, house_rules=False, shrinking=False)
    if report.slip:
        raise needs_mending(report.slip)
    if report.interrupted:
        raise KeyboardInterrupt
    if report.count("skipped") == len(report.results):
        raise RummyError("No case could be run on this engine, so there is nothing to diagnose.")
    return report
