"""Which rule is at fault in each failure, so that one bug reads as one finding.

A failing step offers clues, each of which names a rule. The steps that passed offer clues too, and so clear
them. The clue that most surely goes with failure claims its failures, and the rest are weighed again.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from conformance.protocol import parsed
from conformance.runner.clues import Clue, aspect_of, aspects, clues
from conformance.runner.replay import Moment, moments
from conformance.runner.session import Result
from conformance.suite import QUESTION_FEATURES, Accept, Legal, Refuse
from reference_impl import turn
from reference_impl.steps import Refusal
from rummy_dsl import Variant, printer

_CERTAIN = 1.2  # The weight of a rule that the engine gave as its reason, or whose points it left out.
_SAME_CAUSE = 2.0  # How much likelier a rule becomes once other failures have been laid to it.
# A wrong answer to one of these questions has few causes, and goes on to spoil knocks and scores.
_ROOT_ASPECTS = ("meld", "deadwood")
# A wrong number here shows every time that its clue does, so a few passes are enough to clear it.
_EVERY_TIME = ("cards.value", "knock.limit")
# With these, `no` is itself a reading that engines get wrong.
_MISREAD_WHEN_OFF = ("stock.keep_top", "stock.new_upcard", "melds.per_turn", "draw.may_throw_back")

Clues = dict[Clue, float]


def blame(results: Sequence[Result], in_force: Collection[str], variant: Variant | None) -> dict[str, list[Result]]:
    """The failed results under the rule at fault, likeliest cause first."""
    failures = [result for result in results if result.outcome == "failed"]
    if not failures:
        return {}
    in_play = dict.fromkeys(rule for rule in in_force if not (variant and _is_off(variant, rule)))
    unsolved = {i: _failure_clues(result, in_play, variant) for i, result in enumerate(failures)}
    cleared = _cleared(results, {clue.aspect for found in unsolved.values() for clue in found}, in_play, variant)
    blamed: dict[str, list[Result]] = {}
    sureness: dict[str, float] = defaultdict(float)
    while unsolved:
        score, best = _likeliest(unsolved.values(), cleared, blamed)
        for i, found in list(unsolved.items()):
            if any(clue.rule == best.rule and clue.aspect == best.aspect for clue in found):
                blamed.setdefault(best.rule, []).append(failures[i])
                sureness[best.rule] += score
                del unsolved[i]
    return {rule: blamed[rule] for rule in sorted(blamed, key=lambda rule: -sureness[rule])}


def _is_off(variant: Variant, rule: str) -> bool:
    """Such a rule is suspected only where the suite names it."""
    value = variant.values.get(rule)
    return value is not None and rule not in _MISREAD_WHEN_OFF and printer.expression(value) in ("no", "none")


def _failure_clues(result: Result, in_play: Collection[str], variant: Variant | None) -> Clues:
    moment = next(islice(moments(result.case, variant), result.step, None))
    aspect = aspect_of(moment.step, result.differences)
    found = (
        _listing_clues(result, moment, in_play) if isinstance(moment.step, Legal) else clues(moment, aspect, in_play)
    )
    missing = set(_missing_lines(result, moment, aspect))
    found |= {clue: _CERTAIN for clue in found if clue.rule in missing}
    if result.engine_rule and result.engine_rule in in_play:
        found[Clue(result.engine_rule, aspect, "said")] = _CERTAIN
    return found or {Clue((moment.step.rules or result.case.rules)[0], aspect): 0.1}


def _listing_clues(result: Result, moment: Moment, in_play: Collection[str]) -> Clues:
    """A move that is listed wrongly counts as accepted, and one that is left out as refused."""
    _, missing, extra = result.differences[0]
    if extra and moment.table and isinstance(refusal := turn.check(moment.table, parsed(extra[0])), Refusal):
        step = Refuse(str(parsed(extra[0])), (refusal.rule,))
        return clues(moment._replace(step=step), "refused", in_play)
    return clues(moment._replace(step=Accept(missing[0], {})), "accepted", in_play) if missing else {}


def _missing_lines(result: Result, moment: Moment, aspect: str) -> Iterator[str]:
    """A line of the score sheet that is just what a seat is short of."""
    if moment.outcome and aspect in ("scores", "totals"):
        _, expected, got = next(difference for difference in result.differences if difference.key == aspect)
        short = {
            seat: ours - theirs for seat, (ours, theirs) in enumerate(zip(expected or (), got or (), strict=False))
        }
        lines = moment.outcome.lines if aspect == "scores" else moment.outcome.match_lines
        yield from (line.rule for line in lines if line.points and short.get(line.seat) == line.points)


def _cleared(
    results: Sequence[Result], wanted: Collection[str], in_play: Collection[str], variant: Variant | None
) -> Counter[Clue]:
    """How often each clue was there in a step that passed."""
    counts: Counter[Clue] = Counter()
    for result in results:
        if result.outcome in ("passed", "failed"):
            for moment in islice(moments(result.case, variant), result.step):
                if QUESTION_FEATURES.get(type(moment.step)) not in result.unchecked:
                    for aspect in filter(wanted.__contains__, aspects(moment.step)):
                        counts.update(clues(moment, aspect, in_play).keys())
    return counts


def _likeliest(unsolved: Collection[Clues], cleared: Counter[Clue], blamed: Collection[str]) -> tuple[float, Clue]:
    weights: dict[Clue, list[float]] = defaultdict(list)
    of_aspect: Counter[str] = Counter()
    for found in unsolved:
        of_aspect.update({clue.aspect for clue in found})
        for clue, weight in found.items():
            weights[clue].append(weight)

    def score(clue: Clue) -> float:
        failed = len(weights[clue])
        share = math.sqrt(failed / of_aspect[clue.aspect])
        weight = sum(weights[clue]) / failed * (_SAME_CAUSE if clue.rule in blamed else 1)
        tried = failed + cleared[clue]
        if clue.rule in _EVERY_TIME:
            weight *= (failed / tried) ** 3
        return _surely(failed, tried) * weight * math.sqrt(share)

    root = next((aspect for aspect in _ROOT_ASPECTS if aspect in of_aspect), None)
    return max((score(clue), clue) for clue in weights if root in (None, clue.aspect))


def _surely(failed: int, tried: int) -> float:
    """A cautious estimate of how often something fails: the low end of Wilson's interval, at one sigma."""
    spread = math.sqrt(failed * (tried - failed) / tried + 0.25)
    return (failed + 0.5 - spread) / (tried + 1)
