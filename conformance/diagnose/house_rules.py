"""The house rules that an engine seems to play, worked out from the cases that it failed."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from conformance.diagnose.draft import INSTEAD, Draft
from conformance.diagnose.evidence import Evidence
from conformance.diagnose.inquiry import Inquiry
from conformance.mutants import expressions, rules_behind
from conformance.runner.report import AS_PLAYED
from conformance.runner.result import Result
from conformance.runner.session import Session
from conformance.suite import Case, SuiteOf
from rummy_dsl import Variant, edit, library, printer
from rummy_dsl.model.settings import SETTINGS
from rummy_dsl.syntax.writing import quoted

# After so long, the search gives what it has. By the processor's clock, a busy machine finds what an idle one does.
CPU_SECONDS, WALL_SECONDS = 120, 600
MASKED = 0.25  # If the house rules cut short this share of the cases, a suite is made for them.
FEWEST_FOR_A_NEW_RULE = 4  # Cases mended. Some ban or bonus can be found to fit any one or two.


@dataclass(frozen=True)
class HouseRule:
    rule: str
    line: str
    """What to add to a variant file."""
    without: Variant
    """The rules that the engine seems to play, but for this one."""
    cases: tuple[Case, ...] = field(compare=False)
    """Those in which it shows."""


class Played(NamedTuple):
    variant: Variant
    house_rules: tuple[HouseRule, ...]
    cases: tuple[Case, ...]
    """The cases that were made for the purpose, and those that these rules leave unexplained."""
    cut_short: bool
    draft: Draft

    def file(self, parent: str) -> str:
        """A variant file with these house rules. A parent that is not built in is taken to lie beside it."""
        return self.draft.text('"As played"', parent if parent in library.games() else quoted(f"{parent}.rummy"))


def played(variant: Variant, session: Session, results: Sequence[Result], suite_of: SuiteOf | None) -> Played:
    """`results` are of cases made for `variant`. `suite_of` gives more, for rules under which those make no sense."""
    cpu, wall = time.process_time() + CPU_SECONDS, time.monotonic() + WALL_SECONDS

    def is_late() -> bool:
        return time.process_time() > cpu or time.monotonic() > wall

    seated = {result.case.players for result in results}
    inquiry = Inquiry(session, partial(_extended, variant), is_late, wary=True, seated=seated)
    evidence = inquiry.evidence
    inquiry.learn_from(results, Draft())
    inquiry.draft = _vetted(evidence, inquiry.search.prune(inquiry.draft))
    failed = [result for result in results if result.outcome == "failed"]
    tried = sum(result.outcome != "skipped" for result in results)
    masked = sum(session.rejudge(result.case, evidence.rules(inquiry.draft))[-1].derailed for result in failed)
    if suite_of and inquiry.draft != Draft() and masked > MASKED * tried and not inquiry.search.out_of_time:
        seems, seats = evidence.rules(inquiry.draft), [min(result.case.players for result in failed)]
        cases = [replace(case, id=AS_PLAYED + case.id) for case in suite_of(seems, seats).cases]
        inquiry.learn_from([session.run(case, seems) for case in cases], inquiry.draft)
        inquiry.draft = _vetted(evidence, inquiry.search.prune(inquiry.draft))
    draft = inquiry.draft
    found = [_house_rule(evidence, draft, part, rest) for part, rest in _parts(evidence, draft)]
    wrong = {witness.case for witness in evidence.witnesses(draft)}
    cases = [case for place, case in enumerate(evidence.cases) if place in wrong or case.id.startswith(AS_PLAYED)]
    cases = [case for case in cases if case.players in seated]
    return Played(evidence.rules(draft), tuple(found), tuple(cases), inquiry.search.out_of_time, draft)


def _extended(variant: Variant, draft: Draft) -> Variant:
    return edit.extended(variant, draft.text('"As played"', None))


def _parts(evidence: Evidence, draft: Draft) -> Iterator[tuple[Draft, Draft]]:
    """Each house rule of a draft, and the draft without it. Lines that another needs, such as a counter, go with it."""
    names = dict.fromkeys(_rule_of(draft, path) for path, _ in draft.lines)
    needed = [name for name in names if not evidence.variant(draft.changed({name: None}))]
    rests = [draft.dropping(rule) for rule in draft.house_rules]
    for name in (name for name in names if name not in needed):
        rest = draft.changed({name: None})
        for other in needed:
            rest = fewer if evidence.variant(fewer := rest.changed({other: None})) else rest
        rests.append(rest)
    for rest in filter(evidence.variant, rests):
        rules = tuple(rule for rule in draft.house_rules if rule not in rest.house_rules)
        yield Draft(rules, tuple(line for line in draft.lines if line not in rest.lines)), rest


def _rule_of(draft: Draft, path: str) -> str:
    section = path.partition(".")[0]
    return section if draft.get(section) == INSTEAD else ".".join(path.split(".")[:2])


def _vetted(evidence: Evidence, draft: Draft) -> Draft:
    """Without each change that does little more good than harm. It was fitted to a bug."""
    for part, rest in _parts(evidence, draft):
        inherited = evidence.rules(rest)
        is_new = any(not inherited.values_of(_rule_of(part, path)) for path, _ in part.lines if path[:6] != "terms.")
        if not evidence.gains_clearly(draft, rest, FEWEST_FOR_A_NEW_RULE if is_new else 1):
            return _vetted(evidence, rest)
    return draft


def _house_rule(evidence: Evidence, draft: Draft, part: Draft, rest: Draft) -> HouseRule:
    seems, without = evidence.rules(draft), evidence.rules(rest)
    before, after = expressions(without), expressions(seems)
    changed = [path for path in after | before if before.get(path) != after.get(path)]
    rules = Counter(rule for path in changed for rule in rules_behind(seems if path in after else without, path)[:1])
    if part.house_rules and len(changed) == 1 and changed[0] in SETTINGS and after[changed[0]].op != "table":
        # One short setting says more than a name.
        part = Draft(lines=((changed[0], printer.expression(after[changed[0]])),))
    shown = {witness.case for witness in {*evidence.witnesses(rest)} - {*evidence.witnesses(draft)}}
    rule = min(rules, key=lambda rule: rule.startswith("counters."), default=changed[0])
    return HouseRule(rule, part.line, without, tuple(evidence.cases[case] for case in sorted(shown)))
