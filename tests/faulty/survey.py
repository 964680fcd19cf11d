"""Run every faulty engine against its game's suite: is it caught, as one finding, under a right rule?

python -m tests.faulty.survey [--habits] [WORD...] runs those whose name or game holds a word. With --habits, each
engine also has every habit, and declares them.
"""

import argparse
import sys
from functools import cache, partial
from importlib import import_module

from conformance import suites, workers
from conformance.runner.habits import HABITS
from conformance.runner.session import Session
from conformance.runner.validation import validate
from rummy_dsl import library
from scripts.suites import at_hand
from tests.engines.habits import habitual
from tests.faulty.catalogue import FAULTS
from tests.faulty.harness import variant_named

# The faults that a habit makes right; and one that it leaves no room for, since no discard can follow such a take.
HABITS_THEMSELVES = {
    "Phase or turn": "trusts_order",
    "Lay-off target ignored": "picks_meld",
    "Opening: a short one stays down": "owns_loop",
    "Cards lost or copied: a refused": "owns_loop",
    "Two things at once: a twin in hand excuses the card taken": "takes_with_meld",
}


@cache
def suite_for(game):
    return at_hand(game) if game in library.games() else suites.current(variant_named(game))


def findings(fault, suite, house_rules=True):
    """The rule of each finding, and how many cases it holds. For an error, the rule of the step that met it."""
    report = validate(suite, fault.engine, as_name=fault.game, house_rules=house_rules, shrinking=False)
    if report.count("error") and "crash" not in fault.form:
        raise RuntimeError(f"The fixture {fault.name!r} is itself broken: {report.findings[0].sentence}")
    return [
        (each.rule or (each.shown.told[-1].rules or each.shown.case.rules)[0] + " (error)", len(each.cases), each.kind)
        for each in report.findings
    ]


def is_right(fault, found):
    return bool(found) and found[0][0].split()[0] in fault.right


def is_caught_despite_habits(fault):
    """By a case that the same engine passes without the fault. It has every habit, but one that the fault is."""
    suite, habits = suite_for(fault.game), [habit for habit in HABITS if habit != habit_of(fault)]
    engines = habitual(fault.variant, habits, fault.bent), habitual(variant_named(fault.game), habits)
    faulty, sound = (Session.of(engine(), suite, fault.game) for engine in engines)
    cases = sorted(suite.cases, key=lambda case: (set(fault.right).isdisjoint(case.rules), len(case.steps)))
    return any(faulty.run(case).is_bad and sound.run(case).outcome == "passed" for case in cases)


def habit_of(fault):
    return next((habit for name, habit in HABITS_THEMSELVES.items() if fault.name.startswith(name)), None)


def with_habits(chosen):
    missed = 0
    for fault, caught in zip(chosen, _spread(is_caught_despite_habits, chosen), strict=True):
        missed += not caught
        without = f" (without {habit_of(fault)})" * bool(habit_of(fault))
        print(f"{'caught' if caught else 'MISSED':10} {fault.game:14} {fault.name}{without}", flush=True)
    print(f"\nWith every habit declared, {missed} of {len(chosen)} are missed.")
    return missed


def _spread(function, faults):
    """A fault's class is made on the spot and does not pickle, so a worker is told its place."""
    return workers.run(partial(_at, function), map(FAULTS.index, faults))


def _at(function, place):
    return function(FAULTS[place])


def _findings_of(fault):
    return findings(fault, suite_for(fault.game))


def as_they_are(chosen):
    caught = right = single = 0
    for fault, found in zip(chosen, _spread(_findings_of, chosen), strict=True):
        caught, right, single = caught + bool(found), right + is_right(fault, found), single + (len(found) == 1)
        mark = "ok" if is_right(fault, found) else "WRONG RULE" if found else "MISSED"
        told = ", ".join(f"{rule} ({kind}) {count}" for rule, count, kind in found[:4])
        print(f"{mark:10} {fault.game:14} {fault.name:62} {told}", flush=True)
    print(f"\nCaught {caught} of {len(chosen)}; {single} are one finding; the first names a right rule for {right}.")
    return caught < len(chosen) or right < 0.9 * len(chosen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--habits", action="store_true")
    options = parser.parse_args()
    chosen = [f for f in FAULTS if any(word in f.name or word == f.game for word in options.words or [""])]
    sys.exit((with_habits if options.habits else as_they_are)(chosen))


if __name__ == "__main__":
    import_module(__spec__.name).main()  # By its name, for the workers.
