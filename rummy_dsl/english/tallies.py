"""What sort of thing a counter is, and so what a sentence can call it."""

from __future__ import annotations

from rummy_dsl.english import lexicon, naming
from rummy_dsl.english.grammar import Group, Noun
from rummy_dsl.english.outline import Outline
from rummy_dsl.english.own_words import forms
from rummy_dsl.english.simplify import constant, is_streak, leaves, number
from rummy_dsl.english.words import listed, mark, spaced

_SPANS: dict[object, str] = {"hand": "in this hand", "match": "in the match"}


def counted_things(word: str) -> tuple[str, str] | None:
    """One and several of what a counter counts, if it is named after them: `chip`, `chips`."""
    many = spaced(word)
    rule = f"counters.{word}"
    return (mark(rule, naming.one_of(many)), mark(rule, many)) if naming.is_plural(many) else None


def counter_name(word: str) -> str:
    words = spaced(word)
    return mark(f"counters.{word}", words if naming.is_a_measure(words) else f"{words} count")


def state(outline: Outline, word: str) -> str:
    """What a player is while a counter is 1, if it is only ever that or 0: `vulnerable`."""
    fields, words = outline.variant.entries("counters")[word], spaced(word)
    if "set" not in fields or counted_things(word) or naming.is_a_measure(words):
        return ""
    if not {*map(constant, [fields["starts_at"], *leaves(fields["set"])])} <= {0, 1}:
        return ""
    marked = mark(f"counters.{word}", words)
    return marked if naming.part_of_speech(word, ("player",)) == naming.STATE else f"marked “{marked}”"


def deed(outline: Outline, word: str) -> str:
    """What a player has done, if a counter is a plain tally of their moves. Its name is then not needed."""
    fields = outline.variant.entries("counters")[word]
    verbs = [str(node.value) for node in fields["after"].args]
    is_plain = fields.keys().isdisjoint(("when", "unless", "whose", "say")) and fields.get("add") == number(1)
    if not is_plain or fields["starts_at"] != number(0) or {"hand", "meld"} & {*verbs}:  # One move may lay two melds.
        return ""
    done = [forms(outline.fill(lexicon.VERBS[verb].infinitive)).participle for verb in verbs]
    return listed(done, "or")


def things(outline: Outline, word: str, owner: Noun) -> Group | None:
    """What a player's counter counts: `their chips`, `the aces that they have thrown`."""
    fields, rule = outline.variant.entries("counters")[word], f"counters.{word}"
    span = _SPANS.get(fields["lasts"].value, "since the count began")
    if done := deed(outline, word):
        place = f"that {owner.does(f'has {done}')} {span}"
        return Group(mark(rule, "time"), mark(rule, "times"), place, owner, f"has {done} {{}} {span}")
    if not (pair := counted_things(word)):
        return None
    head, _, last = spaced(word).rpartition(" ")
    only_grows = (
        "add" in fields
        and fields["starts_at"] == number(0)
        and all(leaf.op != "negate" and (constant(leaf) or 0) >= 0 for leaf in leaves(fields["add"]))
    )
    if naming.is_done(last) and only_grows and "whose" not in fields and head != "times":
        one, many = mark(rule, naming.one_of(head)), mark(rule, head)
        return Group(one, many, f"that {owner.does(f'has {last}')} {span}", owner, f"has {last} {{}} {span}")
    holds = "has {}"
    if is_streak(outline.variant, word):
        holds = "has {} in a row"
    elif fields.get("add") == number(1) and fields["starts_at"] == number(0):  # It counts events, not things held.
        holds = "has had {}" + " in this hand" * (fields["lasts"].value == "hand")
    return Group(*pair, f"that {owner.does('has')}", owner, holds, owner=owner)
