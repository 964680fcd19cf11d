"""Watching an engine play, and keeping a draft in step with all that has been seen."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from conformance import needs
from conformance.diagnose import match_length, refills
from conformance.diagnose.draft import Draft
from conformance.diagnose.evidence import Evidence
from conformance.diagnose.measuring import measure_table
from conformance.diagnose.misses import read
from conformance.diagnose.search import Search
from conformance.fuzz import plans
from conformance.fuzz.playing import FALLBACK_RULE, play
from conformance.protocol import resume_from_json
from conformance.runner import slips
from conformance.runner.report import AS_PLAYED
from conformance.runner.result import Result
from conformance.runner.session import Session
from conformance.suite import Accept, Case
from reference_impl import Resume
from reference_impl.kit import match_rules
from rummy_dsl import Variant
from rummy_dsl.errors import RummyError

# One sitting. The long hands show what becomes of an empty stock, and of a hand that might never end.
STYLES = (*[plans.KEEN] * 14, *[plans.WAYWARD] * 3, *[plans.IDLE, plans.STUBBORN] * 2)
MOST_SITTINGS = 16
WIRE_HANDS, FOLLOW_UPS, LONGEST_STUDIED = 5, 4, 30


class Inquiry:
    """A `wary` one looks only into the failures that it is given, and takes what is hard to explain for a bug."""

    def __init__(
        self,
        session: Session,
        load: Callable[[Draft], Variant],
        is_late: Callable[[], bool],
        wary: bool = False,
        seated: Collection[int] = (),
    ) -> None:
        self.session, self.rng, self.wary = session, Random(0), wary
        self.seated = seated
        """The only sizes of table at which to watch, if any are named."""
        self.evidence = Evidence(load, session)
        self.search = Search(self.evidence, "deadwood" in session.features, is_late, wary)
        if not wary:
            needs.require(self.evidence.rules(Draft()), session.features)
            self._check_wire(self.evidence.rules(Draft()))
        self.draft = self.measured = measure_table(session, self.evidence, any_table=not wary)
        self.match_measured = "match" not in session.features
        self._refill_tried: set[Draft] = set()

    def watch(self, wanted: int) -> None:
        """Play and mend, until so many sittings in a row have changed nothing."""
        quiet = 0
        for _ in range(MOST_SITTINGS):
            if quiet == wanted or self.search.out_of_time:
                break
            variant = self.evidence.rules(self.draft)
            for style in STYLES:
                # Even an engine that cannot be given a shuffle shows whether it would refill the stock.
                case = play(variant, self._plan(variant, style), self.session.features | {"shuffle"})
                self.evidence.add([replace(case, id=f"{AS_PLAYED}hand-{len(self.evidence.cases)}")])
            quiet = 0 if self._mend() else quiet + 1
        self.draft = self.search.prune(self.draft)

    def study(self, cases: Iterable[Case]) -> None:
        """Watch the engine on cases made for any rules, and keep those that the draft does not explain."""
        variant = self.evidence.rules(self.draft)
        short = (case for case in cases if len(case.steps) <= LONGEST_STUDIED and not self.session.lacks(case))
        self.evidence.add(case for case in short if read(variant, case, self.session).misses)
        if self._mend():
            self.watch(1)

    def learn_from(self, results: Sequence[Result], tested: Draft) -> bool:
        """Add the cases of a draft's suite to the evidence. Returns whether another draft has come of it."""
        self.evidence.add(result.case for result in results if result.outcome == "failed")
        self.evidence.add_explained(tested, (result.case for result in results if result.outcome == "passed"))
        self._mend()
        if self.draft != tested:
            self.watch(1)
        return self.draft != tested

    def unexplained(self) -> list[Case]:
        """The shortest miss of each kind that is left, as a case that expects what the draft would do."""
        evidence, variant = self.evidence, self.evidence.rules(self.draft)
        longest_first = sorted(evidence.witnesses(self.draft), key=lambda witness: -witness.miss.step)
        shortest = {witness.kind: evidence.leading_to(witness) for witness in longest_first}
        retold = (self.session.rejudge(case, variant)[0] for case in shortest.values())
        return [replace(result.cut().case, rules=(FALLBACK_RULE,)) for result in retold if result.outcome == "failed"]

    def _plan(self, variant: Variant, style: str) -> plans.Plan:
        plan = plans.make_plan(variant, self.session.features, "diagnose", self.rng.randrange, self.seated)
        return plan._replace(style=style, hands=plan.hands if style == plans.KEEN else 1)

    def _check_wire(self, parent: Variant) -> None:
        cases = [play(parent, self._plan(parent, plans.KEEN), self.session.features) for _ in range(WIRE_HANDS)]
        if slip := slips.slip([self.session.run(case, parent) for case in cases]):
            raise needs_mending(slip)

    def _mend(self) -> bool:
        before = self.draft
        if "resume" not in self.session.features:  # Whole matches can be played only once the hands are right.
            self.draft = self.search.explain(self.draft, self.measured)
        self._measure_match()
        self._measure_refill()
        surprises = [
            witness.case for witness in self.evidence.witnesses(self.draft) if witness.miss.subject == "scores"
        ]
        self.draft = self.search.explain(self.draft, self.measured)
        if surprises and self.draft != before and "match" in self.session.features:
            for case in list(dict.fromkeys(surprises))[:FOLLOW_UPS]:
                self.evidence.add([self._followed_up(case)])
            self.draft = self.search.explain(self.draft, self.measured)
        return self.draft != before

    def _followed_up(self, index: int) -> Case | None:
        """A hand again, and one after it that ends the match. Only that shows who was held to have won it."""
        case, variant = self.evidence.cases[index], self.evidence.rules(self.draft)
        if self.evidence.reading(self.draft, index).misses or not match_length.scores_of_one_hand(case):
            return None
        players, resume = case.players, resume_from_json(case.resume)
        if "resume" in self.session.features and (target := match_rules(variant, players).target):
            resume = resume or Resume(1, players - 1, (), ())
            resume = resume._replace(totals=(target - 1,) * players, hands_won=(1,) * players)
        ranks = match_rules(variant, players).for_round(1).pack.ranks
        plan = plans.Plan(players, 1, plans.KEEN, (0,) * players, ranks, resume, str(index))
        moves = [step for step in case.steps if isinstance(step, Accept)]
        return play(variant, plan, self.session.features, moves)

    def _measure_match(self) -> None:
        subjects = (witness.miss.subject for witness in self.evidence.witnesses(self.draft))
        if self.match_measured or (self.wary and "winners" not in subjects):
            return
        measure = match_length.by_resuming if "resume" in self.session.features else match_length.by_playing_on
        if (lines := measure(self.session, self.evidence, self.draft)) is not None:
            self.match_measured = True
            if self.evidence.variant(self.draft.changed(lines)) and self.evidence.variant(self.measured.changed(lines)):
                self.draft, self.measured = self.draft.changed(lines), self.measured.changed(lines)

    def _measure_refill(self) -> None:
        """An engine that takes no shuffle may need none. The evidence stops at a refill, and so cannot show that."""
        variant = self.evidence.rules(self.draft)
        if (
            self.wary
            or "shuffle" in self.session.features
            or self.draft in self._refill_tried
            or not refills.shuffled(variant)
        ):
            return
        self._refill_tried.add(self.draft)
        for lines in refills.TURNED_OVER:
            guess, measured = self.draft.changed(lines), self.measured.changed(lines)
            if not (self.evidence.variant(guess) and self.evidence.variant(measured)):
                continue
            if seen := refills.followed(self.session, self.evidence.rules(guess), self.rng):
                self.evidence.add(seen)
                self.draft, self.measured = guess, measured
                return


def needs_mending(slip: str) -> RummyError:
    return RummyError(f"The engine's adapter needs mending first. {slip}")
