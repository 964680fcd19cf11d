"""An author's own sentences, where they no longer fit the rules; and the rules that need one."""

from __future__ import annotations

import textwrap

from rummy_dsl.checking.warnings.inspection import Inspection
from rummy_dsl.codes import Code
from rummy_dsl.inheriting.paths import entry_of, within
from rummy_dsl.model.book import PLACEHOLDER, SEE
from rummy_dsl.suggest import nearest
from rummy_dsl.syntax.document import is_text, plain_key

_MOST_SHOWN = 300
_LONGEST_NAME = 130
_MOST_GUESSES = 50  # Each is a search through every name.


def texts(game: Inspection) -> dict[str, str]:
    return {path: str(line.value.value) for path, line in game.draft.values.items() if is_text(path)}


def placeholders(text: str) -> list[str]:
    return [name for name in PLACEHOLDER.findall(SEE.sub("", text)) if len(name) <= _LONGEST_NAME]


def misspelt_placeholders(game: Inspection) -> None:
    terms = game.draft.section("terms")
    scores = [path.removesuffix(".points") for path in game.values if path.startswith("score.")]
    known = dict.fromkeys([*game.values, *terms, *(f"terms.{name}" for name in terms), *scores])
    unknown = [(path, name) for path, text in texts(game).items() for name in placeholders(text) if name not in known]
    for path, name in unknown[:_MOST_GUESSES]:
        longer = (other for other in known if other.endswith(f".{plain_key(name)}"))
        if guess := nearest(plain_key(name), known, 0.8) or next(longer, None):
            message = f"`{{{name}}}` names nothing, so it is printed as it stands."
            game.warn(Code.PLACEHOLDER, game.draft.blame(path), message, f"Did you mean `{{{guess}}}`?")


def stale_sentences(game: Inspection) -> None:
    parts: dict[str | None, list[str]] = {}
    for path in game.draft.values:
        parts.setdefault(entry_of(path) or path, []).append(path)
    for path, text in texts(game).items():
        rule = path.removeprefix("say.") if path.startswith("say.") else entry_of(path)
        printed = {spelling for name in placeholders(text) for spelling in (name, f"terms.{name}", f"{name}.points")}
        changed = [part for part in parts.get(rule, []) if game.depth(part) > game.depth(path) and part not in printed]
        if changed:
            start = textwrap.shorten(text, 80, placeholder="…")
            message = f'`{changed[0]}` has changed, but its sentence is still "{start}"'
            fix = f"Give it a new sentence, or write `{path}: off`."
            game.warn(Code.STALE_SAY, game.draft.values[changed[0]].place, message, fix)


def poor_sentences(game: Inspection) -> None:
    """Only of what this file wrote. Other warnings come first, since mending them changes the sentences."""
    own = {path: line for path, line in game.draft.values.items() if line.place and line.place.file == game.file}
    if game.findings.diagnostics() or not any(line.value.args and not is_text(path) for path, line in own.items()):
        return
    from rummy_dsl.english.awkward import awkward  # It is slow to import.

    for rule, sentence in awkward(game.variant):
        lines = [line for path, line in own.items() if within(path, rule)]
        # An inherited rule, or term, loses its parent's sentence when a term that it uses is changed here.
        term = game.variant.terms.get(rule.removeprefix("terms."))
        values = [term.body] if term else game.variant.values_of(rule).values()
        used = (f"terms.{node.value}" for value in values for node in game.variant.reach(value) if node.op == "term")
        if changed := lines or [own[path] for path in used if path in own]:
            line = (game.draft.entries.get(rule) if lines else None) or changed[0]
            shown = sentence if len(sentence) <= _MOST_SHOWN else f"{sentence[:_MOST_SHOWN]}…"
            own_words = '`say: "..."` in this entry' if lines and entry_of(rule) else f'`say {{ {rule}: "..." }}`'
            message = f"A rulebook would say this of `{rule}`: “{shown}”"
            game.warn(Code.AWKWARD, line.place, message, f"Put it in your own words, with {own_words}.")
