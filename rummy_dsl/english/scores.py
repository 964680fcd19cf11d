"""The sentences for the lines of a score, and their figures for a table."""

from __future__ import annotations

import re
from dataclasses import replace

from rummy_dsl.english import lexicon, rates
from rummy_dsl.english.conditions import Speaker, ending
from rummy_dsl.english.entries import Fields, conditions_of, occasions, others, possible, tests_of
from rummy_dsl.english.grammar import IT, THEY, Clause, Noun
from rummy_dsl.english.outline import Outline
from rummy_dsl.english.simplify import (
    all_of,
    branches,
    constant,
    denial,
    leaves,
    mentions,
    number,
    own_side,
    parts_of,
    swapped,
    truth,
)
from rummy_dsl.english.words import capital, figure, listed, lowered, stopped
from rummy_dsl.model.vocabulary import MEMBER, PLAYER
from rummy_dsl.tree import Expr

_MULTIPLES: dict[int | None, str] = {0: "wiped out", 2: "doubled", 3: "tripled"}
_ROLES = {"to": PLAYER, "from": "payer"}
_PEOPLE = ("winner", "loser", "knocker", "defender", "dealer", "payer", "player")
_PAID = {Expr("name", "winners"): "the winner"}
_POINTED = re.compile("(?<=value of )that (?:meld|set|run)")
_RATE_IN_EACH = re.compile(r"([^,]+ for each [\w ]+) in that (?:meld|set|run)( beyond the first(?: \w+)?)?")
_NONE = Expr("truth")
_VALUES = ("points_laid", "points_in_hand", "value", "deadwood")


def score_occasion(outline: Outline, fields: Fields) -> str:
    """When a line of the score applies, as the start of a sentence or as a heading."""
    on = possible(outline, fields.get("on"))
    if not on:
        return outline.fill("At the end of every hand{voids: that is not void}")
    events = [
        outline.fill(lexicon.ENDINGS[word])
        if word in lexicon.ENDINGS
        else f"the hand ends {ending(Speaker(outline), word)}"
        for word in on
    ]
    return f"When {listed(events, 'or')}"


def score(outline: Outline, name: str, fields: Fields) -> str:
    line = score_line(outline, name, fields)
    return f"{score_occasion(outline, fields)}, {lowered(line)}"


def score_line(outline: Outline, name: str, fields: Fields) -> str:
    """Who scores what, for a place where the occasion has been said."""
    on, to = occasions(fields.get("on")), fields["to"]
    speaker = Speaker(outline, {}, others=others(outline, on), on=on)
    base, fields = _in_all(outline, name, fields)
    fields = _tidied(speaker, fields)
    if on == ("match",):
        match = "game’s" if outline.has("columns") else "match"
        speaker = speaker.calling(winner=Noun(f"the {match} winner"), loser=Noun(f"the {match} loser"))
    if on == ("going_out",) and outline.scores_melds and not mentions(fields.get("when", _NONE), "winner"):
        speaker = speaker.calling(winner=Noun("the player who went out"))
    scorer = speaker.group(to).each
    if _condition_goes_first(fields) and not base:
        people = {role: speaker.group(fields[field]).each for field, role in _ROLES.items() if field in fields}
        rest = {field: value for field, value in fields.items() if field not in ("when", "unless")}
        line = score_line(outline, "", rest)
        return f"{capital(conditions_of(speaker.calling(**people), fields).strip())}, {lowered(line)}"
    speaker, for_each = _casting(speaker, fields, scorer), ""
    if "for_each" in fields:
        kind = MEMBER.get(fields["for_each"].type, PLAYER)
        group = speaker.group(fields["for_each"])
        for_each = f" for {group.each}"
        speaker = speaker.calling(**{kind: speaker.pointing(group.one if group.one in ("set", "run") else kind)})
    conditions = conditions_of(speaker, fields)
    if not (base or for_each or {"from", "multiply_by"} & fields.keys()) and (deed := _who(speaker, fields, scorer)):
        scorer, conditions = Noun(f"{scorer.text} who {deed}"), ""
    flat = " This is never multiplied." * (fields.get("multiplied") == Expr("truth", False))
    if base:
        for_each = f" in all, in place of {figure(base)}{',' * bool(conditions)}"
        return _points(speaker, fields, scorer, for_each, conditions) + flat
    if "multiply_by" not in fields:
        return _points(speaker, fields, scorer, for_each, conditions) + flat
    factor = fields["multiply_by"]
    effect = _MULTIPLES.get(constant(factor), f"multiplied by {speaker.phrase(factor)}")
    whose = scorer.part("end-of-match bonus" if on == ("match",) else "score for the hand")
    return stopped(f"{whose.text} is {effect}{for_each}{conditions}")


def _tidied(speaker: Speaker, fields: Fields) -> Fields:
    """The same line, with a row that scores nothing turned into a condition, and any excess shown as one."""
    if "points" not in fields:
        return fields
    points = fields["points"]
    tests = [test for test in tests_of(fields) if test != truth(True)]
    if points.op == "if" and number(0) in points.args[1:] and len(leaves(points)) == 2:
        test, then, otherwise = points.args
        points, tests = (otherwise, [*tests, denial(test)]) if then == number(0) else (then, [*tests, test])
        fields = {**fields, "when": all_of(tests)}
    if (each := fields.get("for_each")) and each.op == "where":
        tests += parts_of(swapped(each.args[1], Expr("name", each.value), Expr("name", MEMBER[each.type])))
    # Where the conditions keep `size - 4` from being negative, it is the cards beyond the first four.
    least = {test.args[0]: constant(test.args[1]) or 0 for test in tests if test.op in (">", ">=")}
    for excess in [arg for arg in (points.args if points.op == "*" else (points,)) if arg.op == "-"]:
        if 0 < (constant(excess.args[1]) or 0) <= least.get(excess.args[0], 0) and speaker.things(excess.args[0]):
            points = swapped(points, excess, Expr("call", "max", (excess, number(0)), excess.type))
    return {**fields, "points": points}


def _who(speaker: Speaker, fields: Fields, scorer: Noun) -> str:
    """A line's one condition, if it is a short fact about each scorer, which can then say who scores."""
    tests = [(fields[name], name == "when") for name in ("when", "unless") if fields.get(name, _NONE).op != "truth"]
    if len(tests) != 1 or scorer.text not in ("each player", "each loser") or fields["points"].op == "/":
        return ""
    fact = speaker.statement(*tests[0])
    return fact.predicate if isinstance(fact, Clause) and fact.subject == THEY and fact.predicate.count(" ") < 8 else ""


def _in_all(outline: Outline, name: str, fields: Fields) -> tuple[int, Fields]:
    """A bonus that doubles or completes another line is known by the sum: four red threes are 800, not 400 more.

    Gives what the other line would score alone, and these fields with the sum as their points; or 0 and the fields.
    """
    if name not in outline.variant.entries("score") or {"from", "for_each", "multiply_by"} & fields.keys():
        return 0, fields
    for other, written in outline.variant.entries("score").items():
        base = {field: outline.ready(value) for field, value in written.items() if field not in ("say", "multiplied")}
        if other == name or "when" not in fields or not base.keys() <= {"on", "to", "points", "for_each"}:
            continue
        times = 1 if "for_each" not in base else _whole_count(fields["when"], base["for_each"])
        if times and "points" in base and all(base.get(key) == fields.get(key) for key in ("on", "to")):
            each, more = (constant(leaves(line["points"])[0]) or 0 for line in (base, fields))
            in_step = each > 0 and more > 0 and _scaled(base["points"], more) == _scaled(fields["points"], each)
            if in_step and not more % each and (more == each or "for_each" in base):
                return each * times, {**fields, "points": _scaled(base["points"], times + more // each)}
    return 0, fields


def _whole_count(when: Expr, group: Expr) -> int | None:
    return constant(when.args[1]) if when.op == "is" and when.args[0] == Expr("call", "count", (group,)) else None


def _scaled(points: Expr, factor: int) -> Expr:
    """Of a constant, or of an `if` between such."""
    if points.op == "if":
        return replace(points, args=(points.args[0], *(_scaled(arg, factor) for arg in points.args[1:])))
    return points if (value := constant(points)) is None else number(value * factor)


def _opposite(points: Expr) -> Expr | None:
    """What is lost, if these points are sure to be a loss."""
    if points.op == "negate":
        return points.args[0]
    if points.op == "*" and any((constant(arg) or 0) < 0 for arg in points.args):
        return replace(points, args=tuple(_scaled(arg, -1) if arg.op == "number" else arg for arg in points.args))
    plain = all(node.op != "table" for node in points.walk())
    losses = [(constant(leaf) or 0) < 0 for leaf in leaves(points) if leaf != number(0)]
    return _scaled(points, -1) if plain and losses and all(losses) else None


def score_figure(outline: Outline, name: str, fields: Fields) -> str:
    """A line's points as briefly as a table gives them: `500 each`, `× 2`. Empty where that takes a sentence."""
    base, fields = _in_all(outline, name, fields)
    if "multiply_by" in fields:
        return "" if (factor := constant(fields["multiply_by"])) is None else f"× {figure(factor)}"
    points, each = fields["points"], " each" * ("for_each" in fields)
    if points.op == "*" and len(rates := [arg for arg in points.args if arg.op == "number"]) == 1:
        (things,) = (arg for arg in points.args if arg not in rates)
        if things.op == "counter" or things.value in ("count", "hands_won", "buys", "cards_in_hand"):
            points, each = rates[0], " each"
    amounts = list(dict.fromkeys(map(constant, leaves(points))))
    if None not in amounts and len(amounts) < 4:
        figures = [figure(amount) for amount in sorted((amount or 0 for amount in amounts), key=abs)]
        both_ways = len(amounts) == 2 and not sum(amount or 0 for amount in amounts)
        return (f"±{figures[0].lstrip('−')}" if both_ways else listed(figures, "or")) + (" in all" if base else each)
    signs = {"−" if leaf.op == "negate" else "+" for leaf in leaves(points)}
    plain = all((_opposite(leaf) or leaf).value in _VALUES for leaf in leaves(points))
    return f"{'±' if len(signs) > 1 else signs.pop()} value" if plain and "from" not in fields else ""


def _condition_goes_first(fields: Fields) -> bool:
    """After a sum, it could be read as belonging to the last part. But it may have to follow whom it is about."""
    tests = [fields[field] for field in ("when", "unless") if field in fields and fields[field].op != "truth"]
    several = [role for field, role in _ROLES.items() if field in fields and fields[field].op != "group"]
    if not tests or "for_each" in fields or any(mentions(test, role) for test in tests for role in several):
        return False
    return "points" in fields and any(node.op in ("+", "-", "*", "/") for node in fields["points"].walk())


def _prizes(points: Expr) -> list[tuple[Expr, Expr]]:
    """The cases that score, if each is a figure and all else scores nothing."""
    if points.op not in ("if", "table") or (rows := branches(points))[-1] != (None, number(0)):
        return []
    return [(test, value) for test, value in rows if test] if all(value.op == "number" for _, value in rows) else []


def _points(speaker: Speaker, fields: Fields, scorer: Noun, for_each: str, conditions: str) -> str:
    to, points, payers = fields["to"], fields["points"], fields.get("from")
    shared = points.op == "/" and points.args[1] == Expr("call", "count", (to,)) and not for_each
    lost = _opposite(points) if payers is None else None
    points = points.args[0] if shared else lost or points
    if points.op == "if" and _opposite(points.args[2]) == points.args[1]:
        conditions += f". If {speaker.clause(points.args[0], holds=False)}, that is subtracted instead"
        points = points.args[1]
    elif not (conditions or shared or payers) and (prizes := _prizes(points)):
        points = prizes[0][1]
        rows = [
            f"{speaker.phrase(value) * (place > 0)} if {speaker.clause(test)}"
            for place, (test, value) in enumerate(prizes)
        ]
        conditions = ", or else ".join(rows)
    elif points.op in ("if", "table") and not shared:
        points, instead = speaker.exceptions(points, "point")
        conditions += f". Make that {instead}" * bool(instead)
    amount = rates.rate(speaker, points, "point") or speaker.phrase(points, "point")
    if conditions.startswith((" if ", " unless ")) and re.search(", | plus | minus ", amount):
        conditions = f". This line applies{' only' * conditions.startswith(' if ')}{conditions}"
    if for_each and points.op == "attribute" and points.value == "value":
        amount, for_each = "the value of" + for_each.removeprefix(" for"), ""
    elif for_each and not re.search(" for | plus | minus ", amount) and len(pointed := _POINTED.findall(amount)) == 1:
        amount, for_each = amount.replace(pointed[0], for_each.removeprefix(" for ")), ""
    elif for_each and (rate := _RATE_IN_EACH.fullmatch(amount)):
        amount, for_each = f"{rate[1]}{rate[2] or ''} in{for_each.removeprefix(' for')}", ""
    if lost and speaker.outline.has("penalties"):
        amount, each, thing = amount.partition(" for each ")
        return stopped(f"{scorer.text} takes {amount} off their score{each}{thing}{for_each}{conditions}")
    amount = f",{for_each}, {amount}" if for_each and constant(points) is None else f" {amount}{for_each}"
    if payers is not None:
        payer = Speaker(speaker.outline, {PLAYER: Noun("the player paid")}, others=speaker.others).group(payers).each
        if conditions == conditions_of(speaker, fields) and (deed := _who(speaker, fields, payer)):
            payer, conditions = Noun(f"{payer.text} who {deed}"), ""
        if shared:
            share = f"{capital(speaker.group(to).the.text)} divide it equally, each share rounded down."
            return f"{stopped(f'{payer.text} pays{amount}{conditions}')} {share}"
        if to.op == "group" and not amount.startswith(","):
            return stopped(f"{payer.text} pays {scorer}{amount}{conditions}")
        return stopped(f"{payer.text} pays{amount}{',' * (', ' in amount)} to {scorer}{conditions}")
    if shared:
        share = "If there are several, they divide it equally, each share rounded down."
        return f"{stopped(f'the {speaker.group(to).words(False)} scores{amount}{conditions}')} {share}"
    return stopped(f"{scorer.text} {'loses' if lost else 'scores'}{amount}{conditions}")


def _is_shared(outline: Outline, counter: Fields) -> bool:
    """Whether partners always have the same count."""
    reads = any(mentions(outline.ready(value), PLAYER) for field, value in counter.items() if field != "whose")
    return "whose" in counter and own_side(outline.ready(counter["whose"])) is not None and not reads


def _casting(speaker: Speaker, fields: Fields, scorer: Noun) -> Speaker:
    """Gives `they` to the sentence's subject, where nobody else could be meant by it."""
    subject, role = (fields["from"], "payer") if "from" in fields else (fields["to"], PLAYER)
    said = [fields[field] for field in ("points", "multiply_by", "for_each", "when", "unless") if field in fields]
    if "from" in fields:
        speaker = speaker.calling(
            player=scorer if fields["to"].op == "group" else Noun(_PAID.get(fields["to"], "the player paid"))
        )
    elif subject == Expr("name", "each_side") and speaker.outline.has("partners"):
        uses = {node.value for expr in said for node in expr.walk() if Expr("name", PLAYER) in node.args}
        counters = speaker.outline.variant.entries("counters")
        shared = {name for name, own in counters.items() if _is_shared(speaker.outline, own)}
        side = IT if uses <= {"side", *shared} else Noun("that side")
        return speaker.calling(player=IT if side == IT else Noun("its first player"), side=side)
    if subject.op != "group":
        return speaker.calling(**{role: THEY})
    person = subject.args[0]
    # In `winner is dealer`, the dealer is not a second person.
    said = [swapped(expr, Expr("is", None, (person, Expr("name", "dealer"))), _NONE) for expr in said]
    named = {word for word in _PEOPLE if any(mentions(expr, word) for expr in said)}
    if person.op == "name" and named <= {person.value, role}:
        return speaker.calling(**{role: THEY, str(person.value): THEY})
    again = Noun("the payer" if role == "payer" else "that player")
    return speaker.calling(**{role: speaker.noun(person) if person.op == "name" else again})
