import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from conformance.vectors import making
from conformance.vectors.rows import Row
from conformance.vectors.spelling import Spelling
from conformance.vectors.writing import as_files
from rummy_dsl import RummyError, library, load, loads
from rummy_dsl.cards import JOKER, parse_card
from rummy_dsl.notation import parse_laid
from rummy_dsl.review import review
from rummy_tools.cli.main import rummy
from tests.faulty.catalogue import FAULTS
from tests.faulty.harness import Fault
from tests.vectors.asking import agrees, bent_engine_agrees, requests, tables_of

ROOT = Path(__file__).parents[2]
IN_CI = ("gin", "rummy", "rummy-500", "kalooki", "ten-contracts")


def sample(names):
    return [pytest.param(name, marks=[pytest.mark.slow] * (name not in IN_CI)) for name in names]


def written(game, folder=None, spelling=None):
    files = as_files(load(game), tables_of(game), spelling or Spelling())
    for name, text in files.items() if folder else ():
        (folder / name).write_text(text, encoding="utf-8")
    return files


def check_form(files):
    schema = jsonschema.Draft202012Validator(json.loads(files["vectors.schema.json"]))
    for question in (name.removesuffix(".csv") for name in files if name.endswith(".csv")):
        table = json.loads(files[f"{question}.json"])
        schema.validate(table | {"rows": table["rows"][::5]})
        columns, rows = ["id", "rule", *table["inputs"], *table["answers"], "reason"], table["rows"]
        assert all(list(row) == columns for row in rows)
        assert len({row["id"] for row in rows}) == len(rows)
        heading, *cells = csv.reader(io.StringIO(files[f"{question}.csv"]))
        assert (heading, [row[0] for row in cells]) == (columns, [row["id"] for row in rows])
        assert not [cell for row in cells for cell in row if re.match(r"[=+@]|-(?!\d+$)|\d+[-/: ]\d+$", cell)]


@pytest.mark.parametrize("game", sample(library.games()))
def test_every_game_has_vectors(game):
    assert {"melds", "scores", "matches"} <= tables_of(game).keys()
    assert set(making.questions(load(game))) - tables_of(game).keys() <= {"knocks", "takes"}
    check_form(written(game))


@pytest.mark.long
@pytest.mark.parametrize("rule", library.house_rules())
def test_every_house_rule_has_vectors(rule):
    variant = review(rule).variant
    tables = making.tables(variant)
    assert {"melds", "scores"} <= tables.keys()
    check_form(as_files(variant, tables, Spelling()))


def test_the_same_rules_give_the_same_bytes(tmp_path):
    (tmp_path / "rummy.rummy").write_text(f'variant "{load("rummy").title}" extends rummy\nmatch {{ target: 100 }}')
    command = [sys.executable, "-m", "rummy_tools", "vectors", tmp_path / "rummy.rummy", "-o", tmp_path / "out"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert {file.name: file.read_text(encoding="utf-8") for file in (tmp_path / "out").iterdir()} == written("rummy")


def test_rows_sit_on_both_sides_of_gins_borders():
    gin = tables_of("gin")
    assert {"It may knock, with 10 deadwood."} <= {row.reason for row in gin["knocks"]}
    assert any(not row.answer["may_knock"] and re.search(r"\b11\b", row.reason) for row in gin["knocks"])
    deadwood = [(row.answer["deadwood"], row.given["knocker"]) for row in gin["scores"] if row.answer["deadwood"]]
    assert {-1, 0, 1} <= {points[1 - knocker] - points[knocker] for points, knocker in deadwood if points[knocker]}
    ends = {
        (max(map(sum, zip(r.given["totals"], r.given["scores"], strict=True))), r.answer["over"])
        for r in gin["matches"]
    }
    assert {(99, False), (100, True)} <= ends


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("game", sample(["gin", "rummy", "rummy-500", "seven-card-rummy", "team-5000"]))
def test_the_javascript_engine_agrees(game, tmp_path):
    files = [tmp_path / name for name in written(game, tmp_path) if name.endswith(".json")]
    said = subprocess.check_output(["node", Path(__file__).with_name("agreeing.js"), game, *files], text=True)
    played = [(question, row) for question, rows in tables_of(game).items() for row in rows if row.script]
    assert said.splitlines() == [str(sum(map(len, tables_of(game).values())) - len(played))]
    sent = [[json.dumps(request) for request in requests(game, row)] for _, row in played]
    lines = "\n".join(['{"op":"hello","protocol":1}', *[line for each in sent for line in each]])
    replies = subprocess.check_output(["node", ROOT / "examples/js-engine/engine.js"], input=lines, text=True)
    replies, at = replies.splitlines(), 0
    for (question, row), each in zip(played, sent, strict=True):
        assert agrees(question, row, json.loads(replies[at := at + len(each)])), row


# For the start of a fault's name, the question in which it lies. The first that fits counts.
ASKED = {
    # These go wrong only over several moves, or in what a move does to the table.
    "Odd meld: a second meld": None,
    "Twins: two equal": None,
    "Card order matters: a lay-off": None,
    "Lay-off ends: the meld as first laid": None,
    "Opening: a short one": None,
    "Knock options: gin forced": None,
    "Duty after a take: thrown": None,
    "Legal run with wilds": "values",
    "Ace": "melds",
    "Twins": "melds",
    "Meld check": "melds",
    "Card order matters": "melds",
    "Odd meld": "melds",
    "Lay-off ends: one end only after": "scores",
    "Lay-off ends: one end": "layoffs",
    "Lay-off ends: past": "layoffs",
    "Lay-off ends": "scores",
    "Opening": "openings",
    "Melded wild misvalued: as 0 in": "openings",
    "Melded wild misvalued: as its own": "openings",
    "Melded wild misvalued": "scores",
    "Card value": "scores",
    "Stale score": "scores",
    "Wrong side: bonus": "matches",
    "Wrong side": "scores",
    "Boundary: at the knock": "knocks",
    "Boundary: at the target": "matches",
    "Boundary": "scores",
    "Search not exact: melds first": "knocks",
    "Search not exact": "deadwood",
    "Wild used twice": "deadwood",
    "Knock options": "knocks",
    "Duty after a take": "takes",
    "Legal take refused": "takes",
}


def faults():
    for fault in FAULTS:
        if question := next((asked for start, asked in ASKED.items() if fault.name.startswith(start)), None):
            yield pytest.param(fault, question, id=fault.name, marks=[pytest.mark.slow] * (fault.game not in IN_CI))


@pytest.mark.parametrize(("fault", "question"), list(faults()))
def test_a_faulty_engine_is_caught(fault, question):
    variant, sound = fault.variant, Fault("None", "none", fault.game, ())

    def is_caught_by(row):
        try:
            return not bent_engine_agrees(fault, variant, question, row)
        except StopIteration:
            return "crash" in fault.form

    row = next(filter(is_caught_by, tables_of(fault.game)[question]), None)
    assert row and bent_engine_agrees(sound, sound.variant, question, row)


@pytest.mark.parametrize(
    ("ten", "written"),
    [
        ("10h", "10h As *=Qd *=10"),
        ("H10", "H10 SA *=DQ *=10"),
        ("t♥", "t♥ a♠ *=q♦ *=t"),
        ("[10-H]", "[10-H] [A-S] *=[Q-D] *=10"),
    ],
)
def test_cards_are_respelt(ten, written):
    spelling = Spelling(ten, "*")
    assert " ".join(spelling.laid(parse_laid(card)) for card in ("TH", "AS", "JK=QD", "JK=T")) == written


@pytest.mark.parametrize(
    ("ten", "joker"), [("7H", "JK"), ("10 of hearts", "JK"), ("TH", "AS"), ("TH", "=A1"), ("TH", "")]
)
def test_a_spelling_that_will_not_do_is_refused(ten, joker):
    with pytest.raises(RummyError):
        Spelling(ten, joker)


def test_no_cell_becomes_a_formula_or_a_date():
    row = Row("score.x", {"ending": "sep2", "cards": [JOKER, parse_card("2C")]}, {"scores": [-5, 2]}, "=1+1")
    files = as_files(loads('variant "<b>|" extends gin'), {"scores": [row]}, Spelling(joker="-1"))
    assert next(csv.reader(files["scores.csv"].splitlines()[1:]))[2:] == ["'sep2", "'-1 2C", "[-5,2]", "'=1+1"]
    assert "<b>" not in files["README.md"]


MINE = {
    "python": ("check.py", "mine.py", "def is_meld(cards): return len(cards) > 2", [sys.executable, "check.py"]),
    "javascript": ("check.js", "mine.js", "exports.isMeld = (cards) => cards.length > 2;", ["node", "check.js"]),
    "java": (
        "Check.java",
        "Check.java",
        "class Mine { static boolean isMeld(String[] c) { return c.length > 2; } }",
        ["java", "Check.java"],
    ),
}


@pytest.mark.parametrize("language", MINE)
def test_the_readmes_tests_run(language, tmp_path):
    if not shutil.which(MINE[language][-1][0]):
        pytest.skip(f"needs {language}")
    code = re.search(rf"```{language}\n(.*?)```", written("rummy", tmp_path)["README.md"], re.DOTALL)[1]
    check, mine, text, command = MINE[language]
    (tmp_path / check).write_text(code)
    with open(tmp_path / mine, "a") as file:
        file.write(text)
    rows = tables_of("rummy")["melds"]
    right = sum((len(row.given["cards"]) > 2) == row.answer["valid"] for row in rows)
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8", errors="replace")
    assert (
        len(code.splitlines()) <= 11 and said.splitlines()[-1] == f"{right} of {len(rows)} agree" and right < len(rows)
    )


def test_the_command_spares_other_peoples_files(tmp_path, monkeypatch):
    monkeypatch.setattr("conformance.vectors.tables", lambda variant: tables_of(variant.name))

    def status(game, *more):
        return CliRunner().invoke(rummy, ["vectors", game, "-o", str(tmp_path), *more]).exit_code

    (tmp_path / "README.md").write_text("Mine")
    assert (status("gin"), (tmp_path / "README.md").read_text()) == (2, "Mine")
    assert status("gin", "--force") == 0 and (tmp_path / "knocks.csv").exists()
    assert status("rummy") == 0 and not (tmp_path / "knocks.csv").exists()


def test_court_cards_are_written_out_where_suits_are():
    assert Spelling("10_of_hearts").text("QS AD 9C") == "queen_of_spades ace_of_diamonds 9_of_clubs"
    assert Spelling("10_OF_HEARTS").text("KH") == "KING_OF_HEARTS"
