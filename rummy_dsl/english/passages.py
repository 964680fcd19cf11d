"""Each rule of one variant as a passage: a few sentences, and a table where the rule is one."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from rummy_dsl import library
from rummy_dsl.cards import RANK_NAMES
from rummy_dsl.english import (
    bans,
    counters,
    ending_rules,
    entries,
    meld_rules,
    own_melds,
    scores,
    setup_rules,
    tables,
    turn_rules,
)
from rummy_dsl.english.conditions import Speaker
from rummy_dsl.english.grammar import IT, THEY, YOU
from rummy_dsl.english.outline import Outline, key
from rummy_dsl.english.own_words import translator
from rummy_dsl.english.simplify import cases, constant, leaves, plain_kinds, truth
from rummy_dsl.english.tables import Table
from rummy_dsl.english.wording import ANY, Quiet, Template, Wording
from rummy_dsl.english.words import capital, flattened, lowered, spaced
from rummy_dsl.model import features
from rummy_dsl.model.book import PLACEHOLDER, SEE
from rummy_dsl.model.settings import OPEN_SECTIONS, RULES, SETTINGS
from rummy_dsl.model.vocabulary import CONTRACT, END, KIND, NUMBER, PLAYERS, TRUTH
from rummy_dsl.tree import Expr
from rummy_dsl.variant import Variant

WORDINGS: dict[str, Wording] = setup_rules.WORDINGS | turn_rules.WORDINGS | meld_rules.WORDINGS | ending_rules.WORDINGS
SENTENCES = {
    "melds.require": own_melds.requirement,
    "melds.kinds": own_melds.kind_of_meld,
    "deal.packets": entries.packet,
    "forbid": bans.ban,
    "counters": counters.counter,
    "endings": entries.early_ending,
    "score": scores.score,
}
_A_CARD = re.compile(rf"\ban? (?=(?:{'|'.join(RANK_NAMES)}) of (?:clubs|diamonds|hearts|spades)\b)")
_COUNTED = re.compile(PLACEHOLDER.pattern + r"( (?:point|card|tile|round|hand)s\b)?")


class Passage(NamedTuple):
    rule: str
    topic: str
    text: str
    """Terms in it stand between the marks of `words.TERM`."""
    table: Table | None = None
    quiet: bool = False
    """The rule is switched off or goes without saying."""
    detail: str = ""
    """The end of the text, which holds whatever value the rule has."""


def entry_parts(rule: str) -> tuple[str, str] | None:
    """The section and the name of a rule id, if it is an entry's."""
    section, _, name = rule.rpartition(".")
    return (section, name) if section in OPEN_SECTIONS else None


class Writer:
    """Words the rules of one variant, or of one `round` of it. Tables become sentences, except `for_a_page`.

    A `brief` writer gives a summary's shorter sentences.
    """

    def __init__(
        self, variant: Variant, for_a_page: bool = False, round: int | None = None, brief: bool = False
    ) -> None:
        self.variant = variant
        self.outline = Outline(variant, round)
        self.in_force = features.in_force(variant)
        self.for_a_page, self.brief = for_a_page, brief
        self._passages: dict[str, Passage] = {}

    @cached_property
    def schedules(self) -> dict[str, tables.Schedule]:
        """The shared tables of all that changes with the `round`, and with the number of `players`."""
        wordings = {rule: WORDINGS[rule] for rule in self.in_force if rule in SETTINGS}
        return tables.schedules(self.outline, wordings) if self.for_a_page else {}

    def passage(self, rule: str) -> Passage:
        if rule not in self._passages:
            passage = self._worded(self._passage(rule))
            if (saying := self.saying(rule)) is not None:
                said = rule in self.variant.sayings or not passage.quiet
                kept = passage.detail if rule not in self.variant.sayings else ""
                text = f"{saying} {kept}".strip()
                passage = passage._replace(text=text, quiet=False, detail=kept) if said else passage
            if f"names.{rule}" in self.variant.book:
                passage = passage._replace(topic=self.prose(f"book.names.{rule}"))
            self._passages[rule] = passage
        return self._passages[rule]

    def _worded(self, passage: Passage) -> Passage:
        worded, table = self.outline.worded, passage.table
        table = table and table.worded(worded)
        return Passage(
            passage.rule, worded(passage.topic), worded(passage.text), table, passage.quiet, worded(passage.detail)
        )

    def saying(self, rule: str) -> str | None:
        """The author's own sentence for a rule, if there is one."""
        if f"{rule}.say" in self.variant.values:
            return " ".join(self._own(self.outline.value(f"{rule}.say")))
        if rule in self.variant.sayings:
            return self.filled(self.variant.sayings[rule])
        return (
            self.prose(f"book.say.{rule}")
            if f"say.{rule}" in self.variant.book and not self.outline.is_settled(rule)
            else None
        )

    def prose(self, path: str) -> str:
        """A text of `book` or `about`, filled in. One that came with a built-in parent takes this game's words."""
        section, _, key = path.partition(".")
        text = (self.variant.book if section == "book" else self.variant.about).get(key, "")
        source = self.variant.parent
        while source and not (source.name == self.variant.origins.get(path) and source.name in library.games()):
            source = source.parent
        parts = PLACEHOLDER.split(SEE.sub("", text))
        worded = translator(self.variant, source) if source else str
        return self.filled("".join(f"{{{part}}}" if place % 2 else worded(part) for place, part in enumerate(parts)))

    def fields(self, rule: str) -> dict[str, Expr] | None:
        """An entry's fields, ready for saying. The term that it is named after is spelt out."""
        section, name = entry_parts(rule) or ("", "")
        fields = self.variant.entries(section).get(name) if section else None
        if fields is None:
            return None
        ready = {field: self.outline.ready(value, name if field == "when" else "") for field, value in fields.items()}
        if "points" in ready and entries.occasions(fields.get("on")) == ("knock",):
            ready["points"] = self.outline.after_a_knock(ready["points"])
        return ready

    def score_line(self, rule: str) -> str:
        """A line of the score without its occasion, for use under a heading that gives it."""
        fields = self.fields(rule)
        assert fields is not None
        name = rule.removeprefix("score.")
        told = [(test, scores.score_line(self.outline, name, each)) for test, each in entries.sorts(fields)]
        return self.saying(rule) or self.outline.worded(" ".join(self._with_leads(told)))

    def filled(self, text: str) -> str:
        """An author's own words, with the value of each `{rule}` or `{term}` put in."""

        def value(match: re.Match[str]) -> str:
            word = match[1]
            term = self.variant.terms.get(word.removeprefix("terms."))
            expr = self.variant.values.get(word) or self.variant.values.get(f"{word}.points")
            expr = expr or (term.body if term else None)
            if expr is None:
                return match[0]
            expr = self.outline.ready(expr)
            if expr.op == "text":
                return flattened(str(expr.value))
            speaker = Speaker(self.outline)
            is_clause = expr.type == TRUTH and expr.op != "truth"
            return self.outline.worded(speaker.clause(expr) if is_clause else speaker.phrase(expr))

        def counted(match: re.Match[str]) -> str:
            filled, unit = value(match), match[2] or ""
            return filled + (unit.removesuffix("s") if filled == "1" else unit)

        return _COUNTED.sub(counted, flattened(SEE.sub("", text)))

    def _passage(self, rule: str) -> Passage:
        if rule in WORDINGS:
            return self._setting(rule, WORDINGS[rule])
        topic = capital(spaced(rule.rpartition(".")[2]))
        name = rule.removeprefix("terms.")
        if name != rule and name in self.variant.terms:
            return Passage(rule, topic, self._of_one_deck(entries.definition(self.outline, name)))
        entry, fields = entry_parts(rule), self.fields(rule)
        if entry is None or fields is None:
            return Passage(rule, topic, "There is no such rule.", quiet=True)
        if fields.get("when") == truth(False) or fields.get("unless") == truth(True):
            return Passage(rule, topic, "This rule never applies.", quiet=True)
        told = [(test, SENTENCES[entry[0]](self.outline, entry[1], each)) for test, each in entries.sorts(fields)]
        return Passage(rule, topic, self._of_one_deck(" ".join(self._with_leads(told))))

    def _of_one_deck(self, text: str) -> str:
        return text if self.outline.has("twins") else _A_CARD.sub("the ", text)

    def _own(self, say: Expr) -> list[str]:
        return self._with_leads([(test, self.filled(str(value.value))) for test, value in cases(say)])

    def _with_leads(self, told: list[tuple[Expr | None, str]]) -> list[str]:
        speaker, otherwise = Speaker(self.outline), "Otherwise: " * (len(told) > 1)
        return [(f"{capital(tables.lead(speaker, test))}: " if test else otherwise) + text for test, text in told]

    def _setting(self, rule: str, wording: Wording) -> Passage:
        if switch := self._switch_against(rule):
            return self._passage(switch)._replace(rule=rule, topic=wording.topic, quiet=True)
        table, wording = None, wording._replace(unit=self.outline.fill(wording.unit))
        if self.brief and (short := wording.short) is not None:
            says = wording.says | short if isinstance(wording.says, dict) and isinstance(short, dict) else short
            wording = wording._replace(says=says)
        if rule not in SETTINGS:
            assert not isinstance(wording.says, dict)
            text = self._template(wording.says)
        elif rule == "cards.value":
            text, table = tables.card_values(self.outline, self.for_a_page)
        else:
            text, table = self._value(rule, wording)
        quiet = isinstance(text, Quiet) or not text
        aside = "" if quiet or self.brief else self._template(wording.aside).strip()
        also = "" if quiet else f"{self._template(wording.also).strip()} {aside}".strip()
        quiet = quiet or rule not in self.in_force or self._is_moot(rule)
        return Passage(rule, wording.topic, capital(f"{text} {also}".strip()), table, quiet, also)

    def _is_moot(self, rule: str) -> bool:
        """It is in force, but no player could tell: the values of cards where nothing counts them, for one."""
        game = self.outline
        if RULES[rule].type == KIND and not game.always(rule, "none"):
            return game.features.always(rule, frozenset())  # The pack has none of those cards.
        if rule == "knock.layoffs":
            return self.variant.values[rule].op != "truth" and game.always(rule, "no")
        if rule in ("cards.value", "cards.wild_counts_as") and not game.has("minimum"):
            used = {node.value for value in self.variant.values.values() for node in self.variant.reach(value)}
            in_hand = rule == "cards.value" and ("points_in_hand" in used or game.has("counting"))
            return not (in_hand or {"value", "points", "points_laid"} & used)
        return False

    def _switch_against(self, rule: str) -> str | None:
        """The setting that switches off what a rule needs, and whose sentence therefore stands for it."""
        for needs in (RULES[rule].topic.needs, RULES[rule].needs):
            if needs in features.BROUGHT_BY and rule not in self.in_force and not self.outline.has(needs):
                return next((switch for switch in features.BROUGHT_BY[needs][:1] if switch != rule), None)
        return None

    def _template(self, template: Template, **fields: object) -> str:
        text = template(self.outline) if callable(template) else template
        return type(text)(self.outline.fill(text, **fields))

    def _speaker(self, rule: str) -> Speaker:
        at_end = SETTINGS[rule].moment == END or rule == "stock.winner"
        others = entries.others(self.outline, ("knock",) if rule.startswith("knock.") else ())
        verbs = {"opening": ("meld",)}.get(rule.partition(".")[0], ())
        return Speaker(
            self.outline, {"player": THEY if at_end else YOU, "card": IT}, verbs, others if at_end else "opponent"
        )

    def _value(self, rule: str, wording: Wording) -> tuple[str, Table | None]:
        expr, speaker = self.outline.value(rule), self._speaker(rule)
        for schedule in self.schedules.values():
            if rule in schedule.rules:
                return self._say(speaker, wording, Expr("listed", schedule.reference, type=expr.type)), None
        if expr.type == TRUTH and isinstance(wording.says, dict) and ANY not in wording.says and key(expr) is None:
            expr = Expr("if", None, (expr, truth(True), truth(False)))
        if expr.op not in ("if", "table") or (expr.type == TRUTH and key(expr) is None and ANY in _keys(wording)):
            return self._say(speaker, wording, expr), None
        if expr.op == "table" and self.for_a_page and len(expr.args) > 3:
            return self._tabulated(speaker, wording, expr)
        return self._in_one_sentence(speaker, wording, expr) or self._case_by_case(speaker, wording, expr), None

    def _say(self, speaker: Speaker, wording: Wording, value: Expr) -> str:
        says = wording.says
        template = says.get(key(value), says.get(ANY, "")) if isinstance(says, dict) else says
        fields = {"value": speaker.phrase(value, wording.unit), "extra": wording.extra(speaker, value)}
        if value.type == TRUTH and value.op != "truth":
            fields |= {"value": speaker.clause(value), "opposite": speaker.clause(value, holds=False)}
        elif value.type == PLAYERS:
            fields |= {"winner": entries.winner(speaker, value), "ties": entries.ties(value)}
        elif value.type == KIND:
            one = speaker.one_of(value)
            fields["one"] = one if plain_kinds(value) else f"one of these ({fields['value']})"
        return self._template(template, **fields)

    def _is_plain(self, wording: Wording, expr: Expr) -> bool:
        """Whether one template serves for all of its values."""
        return expr.type in (NUMBER, CONTRACT) and not any(
            key(leaf) is not None and key(leaf) in _keys(wording) for leaf in leaves(expr)
        )

    def _tabulated(self, speaker: Speaker, wording: Wording, expr: Expr) -> tuple[str, Table]:
        if self._is_plain(wording, expr):
            text = self._say(speaker, wording, Expr("listed", "shown in the table", type=expr.type))
            return text, tables.of_rows(speaker, expr, wording.topic, lambda v: tables.cell(speaker, v, wording.unit))
        table = tables.of_rows(speaker, expr, "Rule", lambda value: self._any(speaker, wording, value))
        return f"{wording.topic}: see the table.", table

    def _any(self, speaker: Speaker, wording: Wording, expr: Expr) -> str:
        return capital((self._case_by_case if expr.op in ("if", "table") else self._say)(speaker, wording, expr))

    def _in_one_sentence(self, speaker: Speaker, wording: Wording, expr: Expr) -> str | None:
        """`Each player is dealt 10 cards with two players; 7 cards with three or four players.`"""
        if expr.op == "if" and expr.type == NUMBER and self._is_plain(wording, expr) and len(rows := cases(expr)) == 2:
            (test, other), (_, usual) = rows
            if test and constant(other) is not None and constant(usual) is not None:
                instead = f"Make that {speaker.phrase(other)} {tables.lead(speaker, test)}."
                return f"{self._say(speaker, wording, usual)} {instead}"
        if expr.op != "table" or not self._is_plain(wording, expr) or expr.args[0].type != NUMBER:
            return None
        hole = Expr("listed", "here", type=expr.type)
        before, found, after = self._say(speaker, wording, hole).partition(speaker.phrase(hole, wording.unit))
        if not found or after != "." or len(cases(expr)) >= len(expr.args):
            return None
        said = [
            f"{speaker.phrase(value, wording.unit)} {tables.lead(speaker, test) if test else 'otherwise'}"
            for test, value in cases(expr)
        ]
        return f"{before}{'; '.join(said)}."

    def _case_by_case(self, speaker: Speaker, wording: Wording, expr: Expr) -> str:
        said = [(test, self._say(speaker, wording, value)) for test, value in cases(expr)]
        if all(isinstance(text, Quiet) for _, text in said) or len({text for _, text in said}) == 1:
            return said[0][1]
        (test, first), (other, second) = said[0], said[-1]
        if len(said) == 2 and test and not other and isinstance(first, Quiet):
            return f"Unless {speaker.clause(test)}, {lowered(second)}"
        if other is None and isinstance(second, Quiet):
            said.pop()
        disjoint = expr.op == "table" and expr.args[0].type == NUMBER and len(said) < len(expr.args)
        sentences = []
        for number, (test, text) in enumerate(said):
            leads = ["otherwise"] * (test is None or (number > 0 and not disjoint))
            leads += [tables.lead(speaker, test)] if test else []
            sentences.append(f"{capital(', '.join(leads))}, {lowered(text)}")
        return " ".join(sentences)


def _keys(wording: Wording) -> set[int | str | None]:
    return set(wording.says) if isinstance(wording.says, dict) else set()
