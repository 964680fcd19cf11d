"""From a draft to a `Variant`: each setting, field and term is typed in its own scope."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cache

from rummy_dsl import limits
from rummy_dsl.checking.advice import shown
from rummy_dsl.checking.cost import measure
from rummy_dsl.checking.expressions import Typer
from rummy_dsl.checking.names import BUILT_IN, FIRST_ATTRIBUTES, check_own_name
from rummy_dsl.checking.scope import Local, Scope
from rummy_dsl.codes import Code
from rummy_dsl.diagnostics import AlreadyReported, Findings, Mistake
from rummy_dsl.inheriting import paths
from rummy_dsl.inheriting.draft import Draft, Written, default
from rummy_dsl.model.about import FACTS
from rummy_dsl.model.book import BY_RULE, CALLS, LONGEST_WORD, SEE
from rummy_dsl.model.settings import EITHER, OPEN_SECTIONS, RULES, SETTINGS, WORDS, Setting
from rummy_dsl.model.vocabulary import END, ENDING, ENDINGS, MEMBER, PLAY, ROUND, TEXT, VERB
from rummy_dsl.suggest import did_you_mean, listed, nearest
from rummy_dsl.syntax.document import BROKEN, checked_text, plain_key
from rummy_dsl.syntax.writing import written
from rummy_dsl.tree import Expr
from rummy_dsl.variant import Term, Variant

_PER_MEMBER = ("points", "multiply_by", "when", "unless")
_TAKEN: dict[str, tuple[str, ...]] = {
    "endings": (*ENDINGS, "match"),
    "counters": FIRST_ATTRIBUTES,
    "melds.kinds": ("set", "sets", "run", "runs", "melds", "pure", "joker"),
}
_BEFORE_TAKING = {"draw", "pass", "drop"}


def type_draft(name: str, title: str, draft: Draft, findings: Findings) -> Variant:
    """A value with a mistake in it is left `BROKEN`, so that the checks that follow can pass over it."""
    _check_counts(draft, findings)
    checker = _Checker(draft, findings)
    for path, setting in SETTINGS.items():
        checker.value(path, setting, Scope(path, setting.moment, setting.gives, setting=setting))
    for section in OPEN_SECTIONS:
        for entry in draft.entries:
            if entry.rpartition(".")[0] == section:
                checker.entry(section, entry)
    names = checker.typer.names
    terms = {name: found.term if (found := names.term(name)) else Term((), BROKEN) for name in names.written}
    origins = {path: line.origin for path, line in draft.values.items() if line.origin}
    sayings, notes, about = checker.sayings(), checker.texts("notes"), checker.about()
    variant = Variant(name, title, checker.values, terms, sayings, notes, origins=origins, about=about)
    return _without_captures(replace(variant, words=checker.words(), book=checker.book()))


def _check_counts(draft: Draft, findings: Findings) -> None:
    counts: Counter[str] = Counter()
    for path, line in (*draft.entries.items(), *draft.values.items()):
        section = path.rpartition(".")[0]
        counts[section] += 1
        if counts[section] == limits.ENTRIES + 1:
            findings.add(
                Code.LIMIT, line.place, f"`{section}` has too many entries.", f"The limit is {limits.ENTRIES}."
            )
            findings.stop_on_errors()


def is_default(path: str, value: Expr) -> bool:
    setting = paths.declaration(path)
    return setting is not None and setting.default is not None and value == _checked_default(setting)


@cache
def _checked_default(setting: Setting) -> Expr:
    scope = Scope(setting.path, setting.moment, setting.gives, setting=setting)
    return Typer(Draft(), Findings("")).value(default(str(setting.default)), setting.type, scope)


class _Checker:
    def __init__(self, draft: Draft, findings: Findings) -> None:
        self.draft, self.findings = draft, findings
        self.typer = Typer(draft, findings)
        self.values: dict[str, Expr] = {}

    def value(self, path: str, setting: Setting, scope: Scope) -> None:
        line = self.draft.values.get(path)
        if line is not None:
            self.values[path] = BROKEN
            with self.findings.blaming(self.draft.later_cause(path), path), self.findings.catching(line.place):
                self.values[path] = self._typed(line.value, setting, scope)
        elif self.draft.is_spoiled(path):
            self.values[path] = BROKEN
        elif setting.default is not None:
            self.values[path] = _checked_default(setting)

    def _typed(self, node: Expr, setting: Setting, scope: Scope) -> Expr:
        if setting.default == '""' and node == Expr(TEXT, ""):
            return _checked_default(setting)
        if setting.type == TEXT:
            return Expr(TEXT, _text(node, one_line=setting.path in SETTINGS), (), TEXT, node.place)
        if setting.type == WORDS and setting.choices:
            return self.typer.words(node, setting.choices, "one of the moves that can stand here", VERB)
        if setting.type == WORDS:
            return self.typer.words(node, (*self.typer.names.endings, "match"), "a way for a hand to end", ENDING)
        checked = self.typer.value(node, setting.type, scope)
        if setting.unconditional and checked.op not in ("word", "broken"):
            fix = f"Write just one of {listed(setting.choices)}."
            raise Mistake(Code.TYPE, node.place, f"`{scope.path}` cannot depend on anything.", fix)
        measure(checked, self.typer.names.costs)
        return checked

    def entry(self, section: str, entry: str) -> None:
        fields = paths.fields_of(section)
        for key, setting in fields.items():
            with self.findings.catching():
                self.value(f"{entry}.{key}", setting, self._scope(section, entry, key, setting))
        opened = self.draft.entries[entry]
        with self.findings.catching(opened.place):
            self._check_entry_name(section, entry.rpartition(".")[2], opened)
            self._check_complete(section, entry, fields)

    def _words(self, path: str) -> set[object] | None:
        found = self.values.get(path, BROKEN)
        return None if found == BROKEN else {word.value for word in found.args}

    def _scope(self, section: str, entry: str, key: str, setting: Setting) -> Scope:
        """A field's scope depends on the fields that are declared before it."""
        scope = Scope(f"{entry}.{key}", setting.moment, setting.gives, setting=setting)
        lacking = ""
        if section == "forbid" and not (self._words(f"{entry}.move") or set()) <= _BEFORE_TAKING:
            lacking = "can_take"
        elif section == "counters" and setting.moment == END and (after := self._words(f"{entry}.after")):
            lacking, scope = (
                ("move", scope) if after == {"hand"} else ("", replace(scope, moment=END if "hand" in after else PLAY))
            )
        elif section == "deal.packets" and self.values.get(f"{entry}.dealt") == Expr("word", "with_the_hands"):
            lacking, scope = "player", replace(scope, moment=min(setting.moment, ROUND))
        elif section == "score":
            lacking = "" if f"{entry}.from" in self.values else "payer"
            if key in _PER_MEMBER and (group := self.values.get(f"{entry}.for_each")):
                for member in MEMBER.values() if group == BROKEN else [MEMBER[group.type]]:
                    scope = scope.binding(member, Local(member, member))
        return replace(scope, gives=tuple(given for given in scope.gives if given != lacking))

    def _check_entry_name(self, section: str, name: str, opened: Written) -> None:
        taken = _TAKEN.get(section)
        if taken is None:
            return
        check_own_name(name, opened.place)
        if section == "melds.kinds":
            if len(name) < 3:
                message = f"`{name}` is too short for a kind of meld: in a move it could be a card."
                raise Mistake(Code.BAD_NAME, opened.place, message, "Use three letters or more.")
            taken = (*taken, *(other + plural for other in self.typer.names.meld_kinds for plural in ("s", "es")))
        if name in taken:
            fix = f"Choose another name, such as `our_{name}`."
            raise Mistake(Code.BAD_NAME, opened.place, f"`{name}` already has a meaning.", fix)

    def _check_complete(self, section: str, entry: str, fields: dict[str, Setting]) -> None:
        given = [key for key in fields if f"{entry}.{key}" in self.values]
        pair = EITHER.get(section, ())
        if any(path.startswith(entry + ".") or self.draft.is_spoiled(entry) for path in self.draft.spoiled):
            return
        if pair and set(pair) <= set(given):
            place = self.draft.values[f"{entry}.{pair[1]}"].place
            raise Mistake(Code.CONFLICT, place, f"An entry has {listed(pair)}, not both.", "Make two entries of it.")
        if (after := self._words(f"{entry}.after")) and "hand" in after and len(after) > 1:
            message = "A counter changes after moves or after the hand, not both."
            raise Mistake(Code.CONFLICT, self.values[f"{entry}.after"].place, message, "Make two counters of it.")
        if after == {"hand"} and "whose" in given:
            fix = "Remove it. To change only some players' counts, add a `when`."
            raise Mistake(
                Code.CONFLICT,
                self.draft.values[f"{entry}.whose"].place,
                "After a hand, every player's count changes, so `whose` has no meaning.",
                fix,
            )
        lacking = [f"`{key}`" for key, setting in fields.items() if setting.required and key not in given]
        lacking += [listed(pair)] if pair and not set(pair) & set(given) else []
        if lacking:
            others = [
                other.rpartition(".")[2] for other in self.draft.entries if other != entry and other.startswith(section)
            ]
            fix = f"Add {' and '.join(lacking)}: `rummy explain {section}` shows how."
            guess = did_you_mean(entry.rpartition(".")[2], others)
            raise Mistake(
                Code.INCOMPLETE, None, f"The new entry `{entry}` needs {' and '.join(lacking)}.", guess or fix
            )

    def texts(self, section: str) -> dict[str, str]:
        texts = {}
        for name, line in self.draft.section(section).items():
            with self.findings.catching(line.place):
                texts[name] = _text(line.value)
        return texts

    def about(self) -> dict[str, str]:
        facts = {}
        for name, line in self.draft.section("about").items():
            with self.findings.catching(line.place):
                choices = FACTS[name].choices
                facts[name] = _word(name, line.value, choices) if choices else _text(line.value, one_line=True)
        return facts

    def words(self) -> dict[str, str]:
        words = self.texts("words")
        for name, word in words.items():
            if len(word) > LONGEST_WORD or "\n" in word or (name not in CALLS and not word[0].isalpha()):
                fix = f"Write a word or two that start with a letter, {LONGEST_WORD} letters at most."
                place = self.draft.values[f"words.{name}"].value.place
                self.findings.add(Code.TYPE, place, f"This cannot be the players' word for `{name}`.", fix)
        return words

    def book(self) -> dict[str, str]:
        """Less any inherited text on a rule that has been switched off."""
        texts = self.texts("book")
        known = [*RULES, *self.draft.entries, *(path for path in self.draft.values if path.startswith("terms."))]
        for key, text in list(texts.items()):
            part, _, rule = key.partition(".")
            line = self.draft.values[f"book.{key}"]
            for missing in [name for name in (*[rule] * (part in BY_RULE), *SEE.findall(text)) if name not in known]:
                texts.pop(key, None)
                if line.depth == self.draft.depth and not self.draft.is_spoiled(missing):
                    fix = (
                        f"Did you mean `{guess}`?"
                        if (guess := nearest(missing, known, 0.8))
                        else "`rummy show` lists them."
                    )
                    self.findings.add(Code.UNKNOWN_NAME, line.place, f"There is no `{missing}`.", fix)
        return texts

    def sayings(self) -> dict[str, str]:
        sayings = self.texts("say")
        for rule in [rule for rule in sayings if rule.startswith("terms.") and rule not in self.draft.values]:
            line = self.draft.values[f"say.{rule}"]
            del sayings[rule]
            if line.depth == self.draft.depth:  # Otherwise the term was switched off, and its sentence goes too.
                fix = did_you_mean(rule.removeprefix("terms."), self.typer.names.written, "Define it under `terms`.")
                self.findings.add(Code.UNKNOWN_NAME, line.place, f"There is no `{rule}`.", fix)
        return sayings


def _text(node: Expr, one_line: bool = False) -> str:
    if node == BROKEN:
        raise AlreadyReported
    if node.op != TEXT:
        raise Mistake(Code.TYPE, node.place, "Text is wanted here.", "Put it in double quotes.")
    return checked_text(str(node.value), node.place, one_line)


def _word(name: str, node: Expr, choices: tuple[str, ...]) -> str:
    if node == BROKEN:
        raise AlreadyReported
    word = plain_key(written(node).strip('"'))
    if word not in choices:
        fix = did_you_mean(word, choices, f"Write {listed(choices)}.")
        raise Mistake(Code.UNKNOWN_NAME, node.place, f"`{shown(node)}` is not a {name} that the kit knows.", fix)
    return word


def _words_in(expr: Expr) -> set[str]:
    """The words of the language that it uses, as they are typed. A member's name is not one."""
    inside = [*map(_words_in, expr.args)]
    if expr.op in ("where", "all", "each") and expr.value not in MEMBER.values():
        inside[-1].discard(str(expr.value))
    return ({str(expr.value).lower()} if expr.op in ("name", "call", "kind") else set()).union(*inside)


def _without_captures(variant: Variant) -> Variant:
    """Where a term hides a word that an earlier file still uses, the term gets a longer name."""
    if not BUILT_IN & variant.terms.keys():
        return variant
    bodies = (*variant.values.values(), *(term.body for term in variant.terms.values()))
    used = set().union(*map(_words_in, bodies))
    names: dict[str, str] = {}
    for name in variant.terms:
        new = name
        while name in used and (new in used or new in variant.terms):
            new = f"our_{new}"
        names[name] = new

    def renamed(expr: Expr) -> Expr:
        return expr.rewritten(lambda node: replace(node, value=names[str(node.value)]) if node.op == "term" else node)

    def path(old: str) -> str:
        return f"terms.{names.get(old[6:], old[6:])}" if old.startswith("terms.") else old

    return replace(
        variant,
        values={key: renamed(value) for key, value in variant.values.items()},
        terms={names[name]: Term(term.parameters, renamed(term.body)) for name, term in variant.terms.items()},
        sayings={path(rule): text for rule, text in variant.sayings.items()},
        origins={path(key): origin for key, origin in variant.origins.items()},
    )
