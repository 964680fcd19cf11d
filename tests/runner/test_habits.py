"""An engine with a habit conforms once it declares it, is told so if it has not, and hides no bug by it."""

from functools import cache

import pytest

from conformance.generator import first_cases
from conformance.reports import verdict
from conformance.runner.engine import EngineError, LocalEngine
from conformance.runner.habits import HABITS
from conformance.runner.session import Session
from conformance.runner.validation import validate
from reference_impl import Move
from rummy_dsl import load, loads
from scripts.suites import at_hand
from tests.engines.habits import Habitual, habitual
from tests.engines.helpers import house
from tests.faulty.bent import Bent
from tests.runner import samples

GAMES = {
    "trusts_order": "rummy",
    "takes_on_trust": "kalooki",
    "takes_with_meld": "canasta",
    "picks_meld": "rummy",
    "reads_wilds": "kalooki",
    "players_arrange": "gin",
    "owns_loop": "gin",
}
FILLER = "3C 5C 7C 9C JC 3H 5H 7H 9H JH 4S 6S 8S"
OPENER = "QC KC AC 2D JK JK 5S 5D 5H 9D TD 7S 8C"


@cache
def hand(game, script, first=OPENER, upcard="KH"):
    """A case from a script, in which the second hand does not matter."""
    size = {"rummy": 10, "gin": 10}.get(game, 13)
    other = [card for card in f"{FILLER} TS QS 4H 6H 8H".split() if game == "kalooki" or card not in first + upcard]
    return samples.scripted(f"{game}/turn.order/x", [first, " ".join(other[:size])], upcard, script, game=game)


SEVENS = "4H 5H 6H 7C 7D 7S 7H 8H KS 2D"
SHOWS = {
    "trusts_order": lambda: hand("rummy", "discard KS, meld 4H 5H 6H, draw, draw, discard KS", SEVENS),
    "takes_on_trust": lambda: hand(
        "kalooki", "take, draw, discard 7S", upcard="2S", first=OPENER.replace("JK JK", "4C 6C")
    ),
    "takes_with_meld": lambda: hand(
        "kalooki", "take, discard 7S, meld 5S 5D 5H, ?, meld JC QC KC AC, discard 7S", upcard="JC"
    ),
    "picks_meld": lambda: hand("rummy", "draw, meld 4H 5H 6H / 7C 7D 7S, layoff 1 7H, layoff 0 8H, discard KS", SEVENS),
    "reads_wilds": lambda: hand("kalooki", "draw, meld QC KC AC / JK=8D 9D TD, discard 7S"),
    "players_arrange": lambda: samples.case("score.undercut/early"),
    "owns_loop": lambda: samples.case("draw.may_throw_back/refused"),
}


def run(case, answer):
    game = case.id.partition("/")[0]
    return Session(LocalEngine(answer), game, held_to=load(game)).run(case)


def engine(case, habits, bent=Bent, declares=True):
    return Habitual(load(case.id.partition("/")[0]), habits, bent, declares).answer


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_fails_a_case_until_it_is_declared(habit):
    case = SHOWS[habit]()
    assert run(case, engine(case, [habit], declares=False)).outcome == "failed"
    assert run(case, engine(case, [habit])).outcome == "passed"
    assert run(case, engine(case, HABITS)).outcome == "passed"


def tampered(answer, edit):
    return lambda request: edit(request, answer(request))


@pytest.mark.parametrize(
    ("edit", "remark"),
    [
        (lambda request, reply: reply | {"ok": True} if request.get("move") == "discard 8C" else reply, "discard 8C"),
        (lambda request, reply: {"ok": False} if request["op"] == "undo" else reply, "it was refused"),
        (
            lambda request, reply: (
                {"ok": True, "state": reply["state"] | {"discard": []}} if request["op"] == "undo" else reply
            ),
            "`discard` was not restored",
        ),
    ],
)
def test_a_take_on_trust_must_leave_only_undo(edit, remark):
    case = SHOWS["takes_on_trust"]()
    result = run(case, tampered(engine(case, ["takes_on_trust"]), edit))
    assert result.outcome == "failed" and remark in result.message


@pytest.mark.parametrize(("twin", "outcome"), [("2S", "passed"), ("7S", "failed")])
def test_after_a_take_on_trust_only_a_twin_of_the_card_may_be_laid(twin, outcome):
    case = hand("kalooki", "take", f"QC 4C AC 2D 2H 6C 9S 5D JH 9D TD 8C {twin}", "2S")

    def lays(request, reply):
        return {"ok": True, "state": {}} if request.get("verb") == "meld" else reply

    assert run(case, tampered(engine(case, ["takes_on_trust"]), lays)).outcome == outcome


def test_nothing_can_be_put_back_once_cards_are_laid():
    case = SHOWS["takes_with_meld"]()
    lax = tampered(
        engine(case, ["takes_on_trust"]),
        lambda request, reply: reply | {"ok": True} if request["op"] == "undo" else reply,
    )
    assert run(case, lax).differences == (("undo", False, True),)


class Strands(Bent):
    """Accepts a meld that leaves no use for a card which the turn owes."""

    def accepts(self, tried):
        return tried.verb == "meld" and tried.rule in ("melds.freed_wild", "draw.must_play")


def stranded(case, undoes, lines=""):
    """What is wrong with the last step, if after it the engine can or cannot put the card back."""
    variant, sent = house("kalooki", lines), []

    def edit(request, reply):
        is_stuck = case.steps[-1].move in sent
        sent.append(request.get("move"))
        return {"ok": undoes and request["op"] == "undo"} if is_stuck else reply

    answer = tampered(Habitual(variant, ["takes_on_trust"], Strands).answer, edit)
    return Session(LocalEngine(answer), "kalooki", held_to=variant).rejudge(case, variant)[0].differences


def test_a_freed_wild_may_be_stranded_only_if_the_swap_can_still_be_taken_back():
    script = "take, meld JC JK=QC KC AC / 2D 3D 4D 5D 6D 7D, swap 0 QC, meld 5S 5D 5H"
    case = hand("kalooki", script, "JC JK KC AC QC 5S 5D 5H 2D 3D 4D 5D 6D", "7D")
    assert stranded(case, undoes=True) == ()
    assert stranded(case, undoes=False) == (("ok", False, True),)


def test_a_card_taken_may_never_be_stranded_and_putting_it_back_late_is_the_one_mistake():
    case = hand("kalooki", "take, meld JK=JC QC KC AC / 5S 5D 5H JK=5", upcard="9S")
    assert stranded(case, True, "draw { must_play: this_turn }") == (("undo", False, True),)
    assert stranded(case, False, "draw { must_play: this_turn }") == (("ok", False, True),)


def test_a_wild_may_not_be_read_as_worth_less_than_it_was_sent():
    class AlwaysASet(Habitual):
        def dearest(self, cards):
            return super().dearest(cards) if "2D" not in cards else Move.parse("meld 2D JK=2 JK=2").melds[0]

    for opening, key in (("QC KC AC", "ok"), ("QC KC AC / 5S 5D 5H", "melds")):
        case = hand("kalooki", f"draw, meld {opening} / 2D JK=3D JK=4D")
        assert run(case, engine(case, ["reads_wilds"])).outcome == "passed"
        assert run(case, AlwaysASet(load("kalooki"), ["reads_wilds"]).answer).differences[0].key == key


def test_after_the_engine_has_picked_a_meld_play_is_judged_by_that_meld():
    class Forgetful(Bent):
        def refuses(self, tried):
            return str(tried.move) == "layoff 0 8H"

    case = SHOWS["picks_meld"]()
    assert run(case, engine(case, ["picks_meld"], Forgetful)).differences == (("ok", True, False),)


def test_a_case_that_ends_on_a_take_still_sends_it():
    class Mean(Bent):
        def refuses(self, tried):
            return tried.verb == "take"

    case = hand("kalooki", "take", upcard="JC")
    assert run(case, engine(case, ["takes_with_meld"])).outcome == "passed"
    assert run(case, engine(case, ["takes_with_meld"], Mean)).outcome == "failed"


def test_an_unknown_habit_is_named_and_stops_the_run():
    with pytest.raises(EngineError, match=r"`reads_wild`.*Did you mean `reads_wilds`"):
        validate(samples.suite(), samples.engine(lambda _, reply: reply | {"habits": ["reads_wild"]}))


def test_an_undeclared_habit_is_one_finding_with_the_line_to_add():
    report = validate(samples.suite(), habitual(load("gin"), ["players_arrange"], declares=False))
    [finding] = report.findings
    assert (report.verdict, verdict.addition(report, finding)) == ("fails", '"habits": ["players_arrange"]')


@pytest.mark.long
@pytest.mark.parametrize(("habit", "game"), GAMES.items())
def test_on_a_whole_suite(habit, game):
    suite = at_hand(game)
    assert validate(suite, habitual(load(game), [habit])).verdict == "conforms"
    report = validate(suite, habitual(load(game), [habit], declares=False), shrinking=False)
    assert [(finding.kind, finding.line) for finding in report.findings] == [("habit", habit)]


def test_a_take_goes_with_a_meld_whose_wilds_are_read():
    text = 'variant "A" extends canasta\nexample "B" {\n hands: ["AH", "AC AD KC KD JK"], upcard: "7S"\n'
    variant = loads(text + ' play: ["draw", "discard AH", "take", "meld AC AD AH / KC KD JK=K"]\n}', "canasta")
    suite = first_cases(variant)
    session = Session.of(habitual(variant, ("takes_with_meld", "reads_wilds"))(), suite, "canasta")
    assert [session.run(case).outcome for case in suite.cases if "example" in case.id] == ["passed"]
