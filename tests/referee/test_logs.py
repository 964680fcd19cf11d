"""Logs written by hand, as people and programs really leave them."""

import gc
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from click.testing import CliRunner

from conformance import protocol
from conformance.referee.judging import judge
from conformance.referee.reading import lines_of
from rummy_dsl import library, load, loads
from rummy_tools.cli.main import rummy
from tests.referee import fuzzing
from tests.referee.recording import match

GIN = load("gin")
# Seat 0 knocks with 4. Seat 1 has 2 + 3 + 7 + 9, of which the nine goes on the set: 12.
DEAL = "hand 0: AH 2H 3H 9C 9D 9H 4S 5S 4D KD\nhand 1: TS JS QS 8C 8D 8H 2C 3D 7D 9S\nupcard: 6S\n"
KNOCK = "0: take\n0: knock KD\n"
UNSEEN = "hand 1: TS JS QS 8C 8D 8H 2C 3D 7D 9S\nupcard: 6S\n"


def said(text, variant=GIN):
    verdict = judge(variant, text.split("\n"))
    if verdict.foul:
        return verdict.foul.remark.line, verdict.foul.remark.rule
    if verdict.bad_input:
        return verdict.bad_input.line, verdict.bad_input.message
    return [f"?{remark.line}" for remark in verdict.doubts] + [f"note {remark.line}" for remark in verdict.notes]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (DEAL + KNOCK + "scores: 8 0", []),
        (DEAL + KNOCK + "scores: 17 0", (6, "score.margin")),
        (DEAL + KNOCK + "totals: 8 0\nwinners: 0", (7, "match.target")),
        ("totals: 95 0\n" + DEAL + KNOCK + "totals: 328 0\nwinners: 0", []),
        (DEAL + "take\nscores: 0 0", (5, "turn.order")),
        (DEAL + "pass\ndraw 7S", (5, "deal.upcard")),
        (DEAL + "take\n1: discard 2C", (5, "turn.order")),
        (DEAL + "take 7S", (4, "draw.pickup")),
        (DEAL + "pass\npass\ndraw 8C", (6, "deal.cards")),
        (DEAL + "pass\npass\ndraw 7S 7C", (6, "draw.cards")),
        (DEAL.replace("2C", "AH"), (2, "deal.cards")),
        (DEAL.replace(" KD", ""), (1, "deal.hand_size")),
        (DEAL + "take\n" + DEAL, (5, "turn.order")),
        (DEAL + KNOCK + "dealer: 0\n" + DEAL, (6, "deal.next_dealer")),
        (DEAL + "1: pass\n0: take\n0: knock KD", []),
        # The players' own melds.
        (DEAL + KNOCK + "meld TsJsQs\nmeld 8c8d8h\nlayoff 9S\nscores: 8 0", []),
        (DEAL + KNOCK + "1: meld 9sTsJsQs\nscores: 32 0", ["note 6"]),
        (DEAL + KNOCK + "1: meld 9sTsJsQs\nscores: 8 0", (7, "score.margin")),
        (DEAL + KNOCK + "1: pass\nscores: 71 0", ["note 6"]),
        (DEAL + KNOCK + "1: layoff 7D", (6, "melds.layoff")),
        (DEAL + KNOCK + "1: meld 2C 3D 7D", (6, "melds.shape")),
        (DEAL + KNOCK + "1: meld 9sTsJs\n1: layoff 9S", (7, "turn.cards_held")),
        (DEAL + KNOCK + "0: meld 9c9d9h", (5, "knock.limit")),
        # One seat's view.
        (UNSEEN + KNOCK + "scores: 8 0", ["?4", "?5"]),
        (UNSEEN + KNOCK + "0: shows AH 2H 3H 9C 9D 9H 4S 5S 6S 4D\nscores: 8 0", []),
        (UNSEEN + KNOCK + "0: shows AH 2H 3H 9C 9D 9H 4S 4C 6S QD", (4, "knock.limit")),
        (UNSEEN + KNOCK + "0: shows AH 2H 3H 9C 9D 9H 4S 5S 7S 4D", (5, "turn.cards_held")),
        (UNSEEN + "take\ndiscard 8C", (4, "turn.cards_held")),
        (UNSEEN + "take\ndiscard 6S", (4, "draw.may_throw_back")),
        (UNSEEN + "take\ndiscard KD\ndraw KD", (5, "deal.cards")),
        (UNSEEN + "take\ndiscard ?\ndraw", ["?4", "?5"]),
        (UNSEEN + KNOCK + "scores: 8 0\n" + DEAL + KNOCK + "scores: 8 0\ntotals: 16 0", ["?4", "?5", "?12"]),
    ],
    ids=lambda it: it.replace(DEAL, "").replace(UNSEEN, "unseen ").replace(KNOCK, "knock ") if type(it) is str else "",
)
def test_gin(log, expected):
    assert said(log) == expected


JOKERS = loads('variant "J" extends rummy with wild-jokers\ndeal { hand_size: 8 }')
HELD = "hand 0: 5H 6H JK 3H 9H 7C 7D 7S\nhand 1: AC 2C 3C 4C 5C 6C 8C 9C\nupcard: KS\ndraw 7H\n"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("meld 5H 6H JK\nlayoff 3H", []),
        ("meld 5H 6H JK=7\nlayoff 3H", (6, "melds.layoff")),
        ("meld 5H 6H JK\nlayoff 9H", (6, "melds.layoff")),
        ("meld 7C 7D 7S\nmeld 5H 6H JK=4\nlayoff 7H\ndiscard 9H\ndraw 8H\nlayoff 8H", []),
        ("meld 7C 7D 7S\nmeld 5H 6H JK=4\nlayoff 0 7H\ndiscard 9H\ndraw 8H\nlayoff 8H", (10, "melds.layoff")),
    ],
)
def test_what_a_log_leaves_out_is_read_in_its_favour(moves, expected):
    assert said(HELD + moves, JOKERS) == expected


def test_an_opening_a_meld_at_a_time_and_passes_left_out():
    deal = "hand 0: 5C 5D 5S 9C 9D 9S AH 3H 7H JH KC QD 2S\nupcard: KS\ndraw 4D\nmeld 5C 5D 5S\n"
    assert said(deal + "meld 9C 9D 9S", load("kalooki")) == []
    assert said(deal + "discard 4D", load("kalooki")) == (4, "opening.points")
    assert said("players: 4\nupcard: KS\n2: buy\n0: draw\n0: discard 4D\n1: draw", load("contract-rummy")) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_log_as_it_is_really_saved(encoding, tmp_path):
    moves = "1. Ann: TAKE [6s] // at last\n\t2) P0 Knock dK\nScores: 8, 0\n"
    text = f"# Café\n\nPlayer: Ann\nplayer: Bo\n{DEAL.upper()}{moves}"
    (tmp_path / "log").write_text(text, encoding=encoding, newline="\r\n")
    verdict = judge(GIN, lines_of(tmp_path / "log"))
    assert (verdict.outcome, verdict.legal, verdict.scores) == ("pass", 2, 1)


def test_json_lines_and_the_protocols_requests():
    hands = [line.split()[2:] for line in DEAL.splitlines()[:2]]
    objects = [{"hands": hands, "upcard": "6S"}, {"move": "take", "at": 1}, {"seat": 0, "verb": "knock", "card": "KD"}]
    assert said("\n".join(map(json.dumps, [*objects, {"scores": [9, 0]}]))) == (4, "score.margin")
    made = match("rummy-500")
    sent = [protocol.move_request(str(each.move), each.before.turn) for each in made]
    verdict = judge(load("rummy-500"), map(json.dumps, [{"op": "start", "players": made[0].before.players}, *sent]))
    assert (verdict.outcome, verdict.hands, verdict.legal) == ("pass", 2, len(made) - 2)


def test_a_saved_game():
    (saved,) = (Path(__file__).parents[1] / "promises/release-1").glob("*.game")
    lines = saved.read_text(encoding="utf-8").splitlines()
    verdict = judge(loads("\n".join(line[1:] for line in lines if line.startswith("|"))), lines)
    assert verdict.outcome == "pass" and verdict.legal > 2


@pytest.mark.parametrize(
    ("log", "line", "cause"),
    [
        (DEAL + "dicard KD", 4, "Did you mean `discard`"),
        (DEAL + "take\ndiscard 1D", 5, "could mean AD or TD"),
        (DEAL + '{"move": ', 4, "not JSON"),
        (DEAL + '{"hands": [[[]]]}', 4, "not a card"),
        (DEAL + KNOCK + "scores: 8", 6, "one number for each"),
        (DEAL + "7: take", 4, "no seat 7"),
        ("players: 9\n" + DEAL, 1, "players"),
        ("draw", 1, "needs a `deal` line"),
        ("# nothing", 0, "no deal"),
        ("x" * 300_001, 1, "too long"),
    ],
    ids=lambda it: str(it)[-12:],
)
def test_bad_input_is_no_foul(log, line, cause):
    verdict = judge(GIN, log.split("\n"))
    assert (verdict.foul, verdict.bad_input.line, cause in verdict.bad_input.message) == (None, line, True)


def test_a_hand_of_legal_moves_is_refused_past_its_limit():
    deal = ["hand 0: AH 2H 3H 9C 9D 9H 4S 5S 4D KD", "hand 1: TS JS QS 8C 8D 8H 2C 3D 7D TD", "upcard: 6S"]
    turns = [line for card in ("KD", "TD", "6S") for line in ("take", f"discard {card}")]
    verdict = judge(GIN, deal + turns * 4000)
    assert verdict.foul is None and "20,000 lines" in verdict.bad_input.message


def test_memory_is_flat():
    blocks = []

    def lines():
        for hand in range(401):
            if hand in (100, 400):
                gc.collect()
                blocks.append(sys.getallocatedblocks())
            yield from f"match\n{DEAL}{KNOCK}scores: 8 0".split("\n")

    assert judge(GIN, lines()).scores == 401
    assert blocks[1] < blocks[0] + 100


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    logs = {"a": DEAL + KNOCK, "b": DEAL + "take\ndiscard 6S # \x1b[2J<", "c": "PK\x03\x04\0\0", "d": UNSEEN + KNOCK}
    for name, text in logs.items():
        Path(name).write_text(text)

    def run(*arguments):
        return CliRunner().invoke(rummy, ["referee", "gin", *arguments])

    assert [run(*names).exit_code for names in ("ad", "ab", "ac", "ax", ["d", "--strict"])] == [0, 1, 2, 2, 1]
    assert (run("a", "--json", "a").exit_code, Path("a").read_text()) == (2, logs["a"])
    result = run(".", "--json", ".json", "--junit", ".xml")
    assert "b:5: foul [draw.may_throw_back]" in result.output and "\x1b" not in result.output
    report = json.loads(Path(".json").read_text())
    jsonschema.validate(report, json.loads((library.data_folder("schemas") / "referee.schema.json").read_text()))
    assert [log["outcome"] for log in report["logs"]] == ["pass", "foul", "bad_input", "pass"]
    assert report["fouls_by_rule"] == {"draw.may_throw_back": 1}
    assert [[child.tag for child in test] for test in ElementTree.parse(".xml").iter("testcase")] == [
        [], ["failure"], ["error"], ["system-out"],
    ]  # fmt: skip


def test_a_damaged_log_always_gets_a_verdict():
    outcomes, failures = fuzzing.run(300)
    assert failures == {}
    assert outcomes.keys() == {"pass", "foul", "bad_input"}
