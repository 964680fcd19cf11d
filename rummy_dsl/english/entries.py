"""What the sentences of all named entries share; and those for packets, endings and an author's terms."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from rummy_dsl.english import lexicon, tables
from rummy_dsl.english.conditions import HAND, Speaker
from rummy_dsl.english.grammar import IT, THEY, Clause, Group, Noun, told
from rummy_dsl.english.outline import Outline, key
from rummy_dsl.english.simplify import all_of, branches, cases, constant, limits, mentions, parts_of, truth
from rummy_dsl.english.words import a, capital, listed, mark, singular, spaced, stopped
from rummy_dsl.model.vocabulary import CARD, MELD, MEMBER, NUMBER, PLAYER, PLAYERS, TRUTH
from rummy_dsl.tree import Expr

Fields = Mapping[str, Expr]
_ROUNDS = {
    "is": "in round {0}",
    ">=": "from round {0} on",
    ">": "from round {1} on",
    "<": "before round {0}",
    "<=": "up to round {0}",
}
_SEEN_BY: dict[object, str] = {
    "no_one": "It lies face down, and nobody may look at it",
    "its_owner": "It lies face down, but its owner may look at it",
    "everyone": "It lies face up",
}


def occasions(field: Expr | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(node.value) for node in field.walk() if node.op == "word")) if field else ()


def possible(outline: Outline, field: Expr | None) -> tuple[str, ...]:
    """The moves or endings that a field names, less any that this game lacks."""
    game, named = outline.features, occasions(field)
    return tuple(word for word in named if word not in {*game.missing_moves, *game.missing_endings}) or named


def sorts(fields: Fields) -> list[tuple[Expr | None, Fields]]:
    """An entry may be of one sort at some tables and of another at the rest. Then each is told by itself."""
    if "lasts" in fields:
        return [(test, {**fields, "lasts": span}) for test, span in cases(fields["lasts"])]
    for switch in fields.keys() & {"void", "multiplied"}:
        if fields[switch].op != "truth":
            return [(fields[switch], {**fields, switch: truth(True)}), (None, {**fields, switch: truth(False)})]
    return [(None, fields)]


def tests_of(fields: Fields) -> tuple[Expr, ...]:
    return parts_of(fields.get("when", truth(True)))


def without(fields: Fields, *tests: Expr) -> Fields:
    """Less the parts of `when` that are said elsewhere in the sentence."""
    return {**fields, "when": all_of([other for other in tests_of(fields) if other not in tests])}


def conditions_of(speaker: Speaker, fields: Fields) -> str:
    """` if …, unless …`, to follow the main clause."""
    rounds, fields = in_rounds(fields)
    return f" {rounds}".rstrip() + _conditions(speaker, fields.get("when"), fields.get("unless"))


def in_rounds(fields: Fields) -> tuple[str, Fields]:
    """The rounds in which an entry applies (`from round 3 on`), and its fields without that condition."""
    for test in tests_of(fields):
        if test.args[:1] == (Expr("name", "round"),) and (rounds := _rounds(test.op, test.args[-1])):
            return rounds, without(fields, test)
    return "", fields


def _rounds(op: str, limit: Expr) -> str:
    first, last = limits(limit) or (None, None)
    if op in ("in", "is") and first and last and first < last:
        return f"in rounds {first} {'and' if last == first + 1 else 'to'} {last}"
    return _ROUNDS[op].format(value, value + 1) if op in _ROUNDS and (value := constant(limit)) else ""


def _conditions(speaker: Speaker, when: Expr | None, unless: Expr | None) -> str:
    if unless and when in (None, truth(True)) and _is_plainer_denied(unless):
        return f" if {speaker.clause(unless, holds=False)}"
    first = speaker.statement(when) if when and when != Expr("truth", True) else None
    second = speaker.statement(unless) if unless and unless != Expr("truth", False) else None
    if isinstance(first, Clause) and isinstance(second, Clause) and first.subject == second.subject:
        second = (
            second if second.subject.plural or first.subject.text in ("there", "this") else second._replace(subject=IT)
        )
    return (f" if {told(first)}" if first else "") + (f"{',' * bool(first)} unless {told(second)}" if second else "")


def _is_plainer_denied(test: Expr) -> bool:
    """`if they have not opened` is easier to follow than `unless they have opened`."""
    return test.op in ("attribute", "not") or (test.op == "or" and test.args[0].op == "attribute")


def moves_named(outline: Outline, verbs: tuple[str, ...], form: str) -> str:
    return listed([outline.fill(getattr(lexicon.VERBS[verb], form)) for verb in verbs if verb in lexicon.VERBS], "or")


def packet(outline: Outline, name: str, fields: Fields) -> str:
    """Its first two sentences say how it is dealt, and the rest how it is played."""
    speaker, shared, word = Speaker(outline), fields["for"].value == "each_side", spaced(name)
    what = f"{a(word)} of {speaker.phrase(fields['cards'], 'card')}"
    if fields["dealt"].value == "with_the_hands":
        text = f"Deal {what} for each {'side' if shared and outline.has('partners') else 'player'} as well"
    else:
        once = "For each side, once" if shared and outline.has("partners") else "Once"
        text = f"{once} in a hand, you take {what} from the stock after you discard{conditions_of(speaker, fields)}"
    if fields["joins"].value == "next_turn":
        joins = f"The {word} joins your hand at the start of your next turn"
    else:
        first = "If you are the first of your side to use up your cards" if shared else "When you use up your hand"
        first = first if outline.has("partners") or not shared else "The first time that you use up your cards"
        joins = (
            f"{first}, you are not out: you pick up {a(word) if shared else f'your {word}'}. If you laid your last "
            "card down, carry straight on with your turn; if you discarded it, your turn is over"
        )
    return f"{text}. {_SEEN_BY[fields['seen_by'].value]}. {joins}."


def early_ending(outline: Outline, name: str, fields: Fields) -> str:
    after = possible(outline, fields["after"])
    verbs = tuple(verb for verb in after if verb != "deal")
    speaker = Speaker(outline, {PLAYER: THEY if verbs else Noun("the first player")}, verbs)
    moments = ["the deal"] * ("deal" in after) + [f"a player {moves_named(outline, verbs, 'does')}"] * bool(verbs)
    result = "is void, and nobody scores," if fields["void"].value else "ends"
    text = f"Straight after {listed(moments, 'or')}, the hand {result}{conditions_of(speaker, fields)}"
    won = fields["winner"]
    if fields["void"].value or key(won) == "nobody":
        return stopped(text)
    if fields.get("when") == Expr("is", None, (Expr("call", "count", (won,)), Expr("number", 1))):
        return f"{stopped(text)} That player wins it."
    who = winner(speaker.calling(player=Noun("that player")) if verbs else speaker, won)
    return f"{stopped(text)} {capital(who)} then wins it{ties(won)}."


def winner(speaker: Speaker, expr: Expr) -> str:
    """Who wins, as the subject of `wins`."""
    if expr.op in ("if", "table") or expr.type != PLAYERS:
        return speaker.phrase(expr)
    group = speaker.group(expr)
    return f"the {group.words(False)}" if expr.op == "call" else group.each.text


def ties(expr: Expr) -> str:
    return ", jointly with any who tie" if expr.op == "call" and expr.type == PLAYERS else ""


def row_by_row(speaker: Speaker, expr: Expr) -> str:
    """A value that ends its sentence: case by case, if it has one condition or rows that cannot overlap."""
    rows = cases(expr)
    is_plain = len(rows) == 2 or (expr.op == "table" and expr.args[0].type == NUMBER and len(rows) < len(expr.args))
    is_a_chain = expr.op == "if" and len(rows) == len(branches(expr)) == 3
    if expr.type != NUMBER or not (is_plain or is_a_chain):
        return speaker.phrase(expr)
    said = [
        f"{speaker.phrase(value)} {tables.lead(speaker, test)}" if test else f"otherwise {speaker.phrase(value)}"
        for test, value in rows
    ]
    if is_a_chain:
        return f"{said[0]}, or else {said[1]}, and {said[2]}"
    return ", and ".join(said) if len(said) == 2 else "; ".join(said)


def others(outline: Outline, on: tuple[str, ...]) -> str:
    plain = on and set(on) <= {"knock", "going_out"} and not outline.has("partners")
    return "other player" if plain else "opponent"


def definition(outline: Outline, name: str) -> str:
    term = outline.variant.terms[name]
    kinds = term.parameters
    args = tuple(Expr("name", kind, type=kind) for kind in kinds)
    body = outline.ready(Expr("term", name, args, term.body.type), also=name)
    rivals = others(outline, ("knock",) if mentions(body, "knocker") else ())
    inside = Speaker(outline, {kind: Noun(f"that {kind}") for kind in kinds}, others=rivals)
    if not kinds and body.type == TRUTH:
        inside = inside.calling(hand=IT)
    if len(kinds) == 1:
        inside = inside.calling(**{kinds[0]: THEY if kinds[0] == PLAYER else IT})
    outside = replace(inside, scope={kind: Noun(a(kind)) for kind in kinds})
    use = Expr("term", name, args, term.body.type)
    if body.op == "truth" and not kinds:
        return f"In this game that is {'always' if body.value else 'never'} so."
    if body.type == TRUTH:
        clause = outside.named(use)
        subject = Noun("a hand") if clause.subject == HAND else clause.subject
        said, kind = inside.clause(body), re.fullmatch("is (an? .+)", clause.predicate)
        if kind and re.fullmatch(r"it is a (set of|run in) \w+( or \w+)?", said):
            return stopped(f"{kind[1]} {said.removeprefix('it ')}")
        if kind and (shaped := re.fullmatch("it is (a set|a run) and (?!its? )(.+)", said)):
            return stopped(f"{kind[1]} is {shaped[1]} that {shaped[2]}")
        if kind and kinds in ((CARD,), (MELD,)):
            group = replace(inside, scope={}).narrowed(Group(kinds[0], f"{kinds[0]}s"), kinds[0], kinds[0], body)
            if group.one != kinds[0] and "(" not in group.words(False):
                return stopped(f"{kind[1]} is {a(re.sub('^face card', 'jack, queen or king', group.words(False)))}")
        return stopped(f"{subject.does(clause.predicate)} when {said}")
    words = spaced(name)
    if body.type in MEMBER and words.endswith("s") and len(kinds) < 2 and body.op in ("where", "call"):
        one, group = a(mark(name, singular(words))), inside.group(body)
        if body.op == "where" and body.args[0] == Expr("name", "everyone") and words.endswith(" hands"):
            return stopped(f"a player has {one} when {inside.calling(**{str(body.value): THEY}).clause(body.args[1])}")
        if not kinds or (group.owner and mentions(body, PLAYER) == 1):
            return stopped(f"{one} is any {replace(group, place='' if kinds else group.place).words(False)}")
    noun = outside.noun(use)
    return stopped(f"{noun.text} {'are' if noun.plural else 'is'} {row_by_row(inside, body)}")
