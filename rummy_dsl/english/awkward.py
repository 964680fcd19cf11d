"""Which of a variant's sentences came out badly, so that `check` can ask for a `say`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rummy_dsl.english import naming, tallies
from rummy_dsl.english.passages import Writer
from rummy_dsl.english.simplify import leaves
from rummy_dsl.english.words import TERM, spaced, unmarked
from rummy_dsl.model.settings import FIXED_RULES, SETTINGS
from rummy_dsl.model.vocabulary import PLAYER, TRUTH
from rummy_dsl.tree import Expr
from rummy_dsl.variant import Variant

_LONGEST = 42  # Words in one sentence.
_MOST_TESTS = 4  # In the conditions of one rule.
_ECHO = re.compile(r"\b((?:\S+ ){5}\S+) [^.]*\1\b")  # Six words, twice in a sentence.
# What the English falls back on when it has no idiom.
_RELATIVE = r"\b(?:that|who|whose) (?!card|meld|player|side|is subtracted)"
_FALLBACKS = re.compile(
    r"\(counting a |is so \(|for every (?!\w+ natural)|among \(|among the |these amounts|rank number|anything but"
    r"|for (?:whom|which) |that (?:second|third) |\([^()]*\(|\(and |, (?:and|or) \(|meets? the condition"
    r"|(?:failing that.*){2}|\(or [^()]* if "
    r"|the number of [^.,]* (?:minus|plus|times) the number of [^.,]* is |identical to the card"
    rf"|(?:the number of [^.]*){{3}}|(?:{_RELATIVE}[^.]*){{3}}|\beither .*\beither "
)
# What no player says: the interpreter's view of a move, a player or a score.
_JARGON = re.compile(
    r"turn number|round number is|the greatest number|(?:winner|loser|defender) is (?:in|on|past) their"
    r"|the first (?:card laid|meld made|meld shown)|the card played|the move is|by doing so|its first player"
    r"|(?:scores|pays|Make that) (?:0|−)|\bis nobody|body is the|[Tt]he \w+ among |any side who"
    r"|\bone (?:two|three)\b|without \w+ in a row|are not marked|This line applies"
)
_SUM = r"\b(?:plus|minus|\d times|(?<!least )(?<!than )twice the|half of (?!its)|(?:multiplied|divided) by)\b"
# Arithmetic that a reader must do before they can tell whether a rule applies; or too much of it in an amount.
_ARITHMETIC = re.compile(
    rf"\b(?:if|unless|when) (?:(?!, )[^.])*(?:{_SUM}|the number of )"
    rf"|(?:{_SUM}[^.]*){{3}}|{_SUM} \(|(?:plus|minus) [^.]*, all [^.]*, rounded down"
)


def is_awkward(text: str) -> bool:
    words = unmarked(text)
    is_long = any(sentence.count(" ") >= _LONGEST for sentence in re.split(r"(?<=[.;]) ", words))
    return is_long or bool(_FALLBACKS.search(words) or _ECHO.search(words))


def _is_misnamed(writer: Writer, rule: str) -> bool:
    """Whether a counter's name cannot stand in a sentence: `your opened on count`, `their best meld count`."""
    name = rule.removeprefix("counters.")
    fields, words = writer.variant.entries("counters")[name], spaced(name)
    if tallies.state(writer.outline, name) or tallies.deed(writer.outline, name) or naming.is_a_measure(words):
        return False
    own = Expr("counter", name, (Expr("name", PLAYER),))
    counts = "add" in fields or all(
        leaf.op == "number" or any(node.op in ("+", "-") and node.args[0] == own for node in leaf.walk())
        for leaf in leaves(fields["set"])
    )
    is_passive = words.startswith("times ") or ("whose" in fields and naming.is_done(words.split()[-1]))
    return not counts or is_passive or not (naming.is_plural(words) or naming.is_a_noun(words))


def _tests(expr: Expr) -> int:
    """How many things a reader has to check."""
    if expr.op in ("and", "or", "not"):
        return sum(map(_tests, expr.args))
    inner = sum(map(_tests, expr.args))
    return max(inner, 1) if expr.type == TRUTH and expr.op != "truth" else inner


def _joins(expr: Expr, holds: bool = True) -> set[bool]:
    """For each `and` or `or` of a condition, whether it is said as `and`."""
    if expr.op == "not":
        return _joins(expr.args[0], not holds)
    if expr.op not in ("and", "or"):
        return set()
    return {(expr.op == "and") == holds}.union(*(_joins(arg, holds) for arg in expr.args))


def _is_tangled(writer: Writer, rule: str, text: str) -> bool:
    """Whether its conditions are too many for one sentence, or mix `and` with `or`."""
    term = writer.variant.terms.get(rule.removeprefix("terms."))
    written = [term.body] if term else writer.variant.values_of(rule).values()
    values = [writer.outline.ready(value) for value in written]
    nodes = (node for value in values for node in value.walk())
    counted = sum(_tests(value) for value in values if value.op not in ("if", "table"))  # Those go case by case.
    return counted > _MOST_TESTS or (
        " and " in text and " or " in text and any(len(_joins(node)) > 1 for node in nodes)
    )


def awkward(variant: Variant) -> Iterator[tuple[str, str]]:
    """Each rule or term that a rulebook would print in poor English, with that English."""
    writer = Writer(variant, for_a_page=True)
    # The sentence for a plain choice or number is the kit's own.
    plain = {path for path in SETTINGS if not variant.values[path].args and variant.values[path].op != "term"}
    rules = [rule for rule in writer.in_force if rule not in FIXED_RULES and rule not in plain]
    for rule in rules:  # It grows by the terms that the sentences use.
        passage = writer.passage(rule)
        text = passage.text.removesuffix(passage.detail).strip()
        used = (f"terms.{term}" for term, _ in TERM.findall(text) if term in variant.terms)
        rules += [term for term in dict.fromkeys(used) if term not in rules]
        if passage.quiet or writer.saying(rule) is not None:
            continue
        counters = {term for term, _ in TERM.findall(text) if term.startswith("counters.")}
        printed = unmarked(text)
        if (
            _JARGON.search(printed)
            or _ARITHMETIC.search(printed)
            or is_awkward(text)
            or _is_tangled(writer, rule, text)
            or any(_is_misnamed(writer, it) for it in counters)
        ):
            yield rule, printed
