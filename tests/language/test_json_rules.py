import json

import pytest
from click.testing import CliRunner

from conformance.sources import Source
from rummy_dsl import VariantError, exchange, library, load, loads
from rummy_tools.cli.main import rummy

FRIDAY = {"variant": "Friday 🃏", "extends": "gin", "knock": {"limit": 7, "layoffs": False}, "match": {"target": 50}}
SAME = 'variant "Friday 🃏" extends gin\nknock { limit: 7, layoffs: no }\nmatch { target: 50 }'


@pytest.mark.parametrize("style", [{}, {"indent": "\t"}, {"separators": (",", ":"), "ensure_ascii": False}])
def test_json_means_what_the_dsl_does(style, tmp_path):
    (tmp_path / "friday.json").write_text(json.dumps({"$schema": "x.json", **FRIDAY}, **style), encoding="utf-8-sig")
    assert exchange.to_json(load(tmp_path / "friday.json")) == exchange.to_json(loads(SAME))


@pytest.mark.parametrize(
    "game", [pytest.param(name, marks=[pytest.mark.slow] * bool(n % 6)) for n, name in enumerate(library.games())]
)
def test_what_show_writes_loads_again(game):
    written = CliRunner().invoke(rummy, ["show", game, "--format", "json"]).stdout
    assert exchange.to_json(loads(written, spelling="json"), examples=True) == json.loads(written)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"examples": [{"title": "A"}, {"title": "A"}]}, "the same title"),
        ({"settings": {"opening.contract": {"op": "contract", "args": [3]}}}, "well-formed `contract`"),
    ],
)
def test_what_no_file_could_say_is_refused(more, said):
    with pytest.raises(VariantError, match=said):
        exchange.from_json(exchange.to_json(load("rummy")) | more)


def test_it_may_be_extended_and_validated_and_is_not_written_over(tmp_path):
    base = tmp_path / "gin.json"
    base.write_text(written := json.dumps(exchange.to_json(load("gin"), examples=True)))
    (tmp_path / "ours.rummy").write_text('variant "Ours" extends "gin.json"')
    assert exchange.digest(load(tmp_path / "ours.rummy")) == exchange.digest(load("gin"))
    (tmp_path / "broken.json").write_text('{"variant": "X", "extends": "gin", "knock": {"limit": "many"}}')
    with pytest.raises(VariantError):
        Source(tmp_path / "broken.json").whole()
    for command in (["generate", "gin", "-o", str(base)], ["fmt", str(base)]):
        assert CliRunner().invoke(rummy, command).exit_code == 2
    assert base.read_text() == written


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"variant": "X",\n "extends": "gin",}', "variant.json:2:1[89]: .*not JSON"),
        ("[1]", "one object"),
        ('{"variant": "X", "a": ' + "[" * 50_000 + "]" * 50_000 + "}", "nested too deeply"),
        ('{"language": 1, "settings": {\n"knock.limit": {"op": "text", "value": "x"}}}', "variant.json:2:1: "),
        ('{"variant": "X", "extends": "gin", "knock_threshold": 7}', r"Did you mean `knock \{ limit: "),
        ('{"variant": "X", "extends": "gin", "knockLimit": 7}', r"Did you mean `knock \{ limit: "),
        ('{"variant": "X", "extends": "gin", "gin_bonus": 20}', r"Did you mean `score \{ gin \{ points: "),
        ('{"variant": "X", "extends": "gin", "target_score": 20}', r"Did you mean `match \{ target: "),
        ('{"variant": "X", "extends": "gin", "num_decks": 2}', r"Did you mean `pack \{ decks: "),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_has_its_place_and_cause(text, said):
    with pytest.raises(VariantError, match=said):
        loads(text, spelling="json")
