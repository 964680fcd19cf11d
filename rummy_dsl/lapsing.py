"""What a parent's `book` says stops being said in a game where it may no longer be true."""

from __future__ import annotations

import re
from dataclasses import replace

from rummy_dsl import library
from rummy_dsl.model.book import PLACEHOLDER, SEE
from rummy_dsl.variant import Variant

# A game that changes one of these is another kind of game, of which a built-in's prose cannot be trusted.
_CHARACTER = ("melds.shown", "knock.allowed", "knock.called", "draw.pickup", "turn.draw", "turn.discard")
_SHAPES = ("melds.set_size", "melds.run_size")  # So is one that loses or gains a shape of meld.
_NAMED = ("score", "melds.kinds", "deal.packets", "endings")  # Prose that names a dropped entry goes with it.
_OF_SIDES = re.compile(r"\b(?:sides?|partner\w*|teams?|we|our|us|opponents?|players?)\b", re.IGNORECASE)


def meaning(variant: Variant, rule: str, but_for: str = "") -> dict[str, object]:
    """What is written for a rule, with its terms and counters; less each value that the text `but_for` prints."""
    written = variant.values_of(rule)
    if term := variant.terms.get(rule.removeprefix("terms.")):
        written[rule] = term.body
    for node in [node for value in written.values() for node in variant.reach(value) if node.op == "counter"]:
        written |= variant.values_of(f"counters.{node.value}")
    return {
        path: list(variant.reach(value))
        for path, value in written.items()
        if value.args or not any(f"{{{name}}}" in but_for for name in (path, path.removesuffix(".points")))
    }


def lapsed(parent: Variant, child: Variant) -> list[str]:
    """The paths of the texts that a child has only by inheritance, and whose rules it has changed."""
    is_another_game = any(parent.values[path] != child.values[path] for path in _CHARACTER)
    is_another_game |= any((parent.values[path].op == "off") != (child.values[path].op == "off") for path in _SHAPES)
    dropped = [
        name.replace("_", " ") for part in _NAMED for name in parent.entries(part) if name not in child.entries(part)
    ]
    kept = [name in child.entries("score") for name in parent.entries("score")]
    is_scored_otherwise = parent.values["match.best_total"] != child.values["match.best_total"] or not any(kept)
    texts = {f"book.{key}": text for key, text in child.book.items() if parent.book.get(key) == text}
    texts |= {"about.idea": idea} if (idea := child.about.get("idea")) and idea == parent.about.get("idea") else {}
    found = []
    for path, text in texts.items():
        if child.origins.get(path) != parent.origins.get(path) or path.startswith("book.names."):
            continue
        is_a_rule = path.startswith("book.say.")
        rules = [
            *SEE.findall(text),
            *PLACEHOLDER.findall(SEE.sub("", text)),
            *[path.removeprefix("book.say.")] * is_a_rule,
        ]
        is_stale = is_another_game or (parent.values["sides"] != child.values["sides"] and _OF_SIDES.search(text))
        is_stale = is_stale or (not is_a_rule and (is_scored_otherwise or any(name in text for name in dropped)))
        if (is_stale and parent.origins.get(path) in library.games()) or any(
            meaning(parent, rule, text) != meaning(child, rule, text) for rule in rules
        ):
            found.append(path)
    return found


def without(variant: Variant, paths: list[str]) -> Variant:
    return replace(
        variant,
        book={key: text for key, text in variant.book.items() if f"book.{key}" not in paths},
        about={key: text for key, text in variant.about.items() if f"about.{key}" not in paths},
    )
