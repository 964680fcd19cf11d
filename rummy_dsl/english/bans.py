"""The sentence for a ban."""

from __future__ import annotations

import re

from rummy_dsl.english import lexicon, naming
from rummy_dsl.english.conditions import Speaker
from rummy_dsl.english.entries import Fields, conditions_of, in_rounds, moves_named, possible, tests_of, without
from rummy_dsl.english.grammar import YOU, Bound, Clause, Group, Noun, is_negative
from rummy_dsl.english.outline import Outline
from rummy_dsl.english.simplify import all_of, constant, denial, mentions, number, plain_kinds, swapped, truth
from rummy_dsl.english.words import a, capital, listed, mark, spaced, spelled
from rummy_dsl.model.vocabulary import CARD, PLAYER
from rummy_dsl.tree import Expr

_IDIOMS = {
    r"you are on (your \w+ turn)": r" on \1",
    r"you are in (your first \w+ turns)": r" in \1",
    r"you are past (your \w+ turn)": r" after \1",
    r"you have not yet reached (your \w+ turn)": r" before \1",
    "you are going out": " when going out",
    "you would be left with some deadwood": " with any deadwood",
    r"you would be left with (no deadwood|[\w ]+ points? of deadwood)": r" with \1",
    r"the enlarged meld has more than (\w+ cards)": r" if that would make the meld longer than \1",
    "the card is your last": " as your last card",
    "the card is not your last": ", except as your last card",
}
_MOVE, _MOVER = (Expr("name", "move"),), Expr("name", PLAYER)
_MELD = Expr("attribute", "meld", _MOVE)
_OWNER_AND_MOVER = {Expr("attribute", "owner", (_MELD,)), _MOVER}
_UNOPENED = [denial(Expr("attribute", "has_opened", (who,))) for who in (_MOVER, Expr("attribute", "side", (_MOVER,)))]
_GOES_OUT = Expr("attribute", "goes_out", _MOVE)
_LAST_CARD = {
    "lay off": "lay off your last card",
    "lay a new meld": "use your last card in a new meld",
    "lay a new meld or lay off": "meld or lay off your last card",
}
_CAN_TAKE = Expr("name", "can_take")


def ban(outline: Outline, name: str, fields: Fields) -> str:
    verbs = possible(outline, fields["move"])
    speaker = Speaker(outline, {PLAYER: YOU, "move": Noun("doing so")}, verbs)
    if often := _how_often(outline, verbs, fields):
        return f"You may {moves_named(outline, verbs, 'infinitive')} only {often}."
    deed, fields = _opening(speaker, fields) or deed_of(speaker, fields)
    if verbs == ("draw",) and _CAN_TAKE in tests_of(fields):
        conditions = conditions_of(speaker, without(fields, _CAN_TAKE))
        lead = f"{conditions.strip()}, " * bool(conditions)
        return capital(f"{lead}you must take from the discard pile if you can, rather than draw.")
    rounds, fields = in_rounds(fields)
    fields = _what_it_takes(speaker, fields)
    lead, fields = ("", fields) if " that " in deed or rounds else _occasion_first(speaker, fields)
    lead = lead or f"{rounds}, " * bool(rounds)
    allowed = fields.get("unless") if fields.get("when", truth(True)) == truth(True) else None
    conditions = _idiomatic(f" if {speaker.clause(allowed)}" if allowed else conditions_of(speaker, fields))
    if deed == "discard" and conditions.startswith(" as your last card"):
        conditions = conditions.removeprefix(" as")
    deed += " a card" * (deed == "discard" and bool(re.search(r"\bthe card\b(?! just| taken)", conditions)))
    if "discard pile" in deed:
        conditions = conditions.replace("the discard pile", "the pile")
    spared = [lexicon.VERBS[verb].spares for verb in verbs]
    exceptions = "".join(outline.fill(sentence) for other, sentence in spared if other not in verbs)
    if allowed:
        return capital(f"{lead}you may {deed} only{conditions}.{exceptions}")
    return capital(f"{lead}you may {'not' if conditions or lead else 'never'} {deed}{conditions}.{exceptions}")


def _opening(speaker: Speaker, fields: Fields) -> tuple[str, Fields] | None:
    """To lay a meld when one has not opened is to open."""
    if denial(fields.get("unless", truth(False))) in _UNOPENED and "when" in fields:
        fields = {"when": all_of([*tests_of(fields), denial(fields["unless"])])}
    unopened = [test for test in tests_of(fields) if test in _UNOPENED]
    if speaker.verbs != ("meld",) or not unopened or not (tests_of(fields)[1:] or "unless" in fields):
        return None
    deed = "open" if speaker.outline.has("opening or partners") else "make your first meld"
    for test in tests_of(fields) if deed == "open" else ():
        if melds := _object(speaker, test, "lays "):
            return f"open with {melds.replace(' with ', ' holding ', 1)}", without(fields, test, *unopened)
    return deed, without(fields, *unopened)


def _what_it_takes(speaker: Speaker, fields: Fields) -> Fields:
    """Two negatives make a positive: not `you may not knock if you show no run`, but `only if you show a run`."""
    test, *others = tests_of(fields)
    is_lack = test.op == "not" and test.args[0].op in ("attribute", "term")
    if others or "unless" in fields or not (is_lack or mentions(test, "move")) or speaker.verbs == ("discard",):
        return fields
    falls_short = test.op == "<" and "points" in {arg.value for arg in test.args}
    turns = is_negative(speaker.statement(test)) and not is_negative(speaker.statement(test, holds=False))
    return {"unless": denial(test)} if turns or falls_short else fields


def _how_often(outline: Outline, verbs: tuple[str, ...], fields: Fields) -> str:
    """`twice in each hand`, for a ban that does no more than read a plain tally of its own moves."""
    when = fields.get("when", truth(True))
    if when.op not in (">", ">=") or "unless" in fields or when.args[0].op != "counter":
        return ""
    tally, most = outline.variant.entries("counters")[str(when.args[0].value)], constant(when.args[1])
    is_plain = tally.keys().isdisjoint(("when", "unless", "whose")) and tally.get("add") == number(1)
    is_own = when.args[0].args == (Expr("name", PLAYER),) and possible(outline, tally["after"]) == verbs
    is_plain &= tally["starts_at"] == number(0) and tally["lasts"].op == "word"
    if not (is_plain and is_own) or most is None or most + (when.op == ">") < 1:
        return ""
    times = most + (when.op == ">")
    often = {1: "once", 2: "twice"}.get(times, f"{spelled(times)} times")
    return f"{often} in {'each hand' if tally['lasts'].value == 'hand' else 'the match'}"


def _idiomatic(conditions: str) -> str:
    for clause, idiom in _IDIOMS.items():
        conditions = re.sub(f"^ if {clause}(?=$|, unless )", idiom, conditions)
    return conditions


def _occasion_first(speaker: Speaker, fields: Fields) -> tuple[str, Fields]:
    """What can open a ban's sentence (`in your first turn, `), and the conditions that are then left."""
    when, unless = fields.get("when", truth(True)), fields.get("unless", truth(False))
    tests = tests_of(fields)
    if when == truth(True) or (unless == truth(False) and not tests[1:]):
        return "", fields
    if unless != truth(False) and not mentions(when, "move"):
        return f"{_idiomatic(f' if {speaker.clause(when)}').strip()}, ", {"unless": unless}
    for test in tests:
        if (said := _idiomatic(f" if {speaker.clause(test)}")).endswith((" turn", " turns")) and " if " not in said:
            return f"{said.strip()}, ", without(fields, test)
    moving = [test for test in tests if mentions(test, "move")]
    if len(moving) == 1 and not _idiomatic(f" if {speaker.clause(moving[0])}").startswith(" if ") and tests[1:]:
        return f"if {speaker.clause(without(fields, *moving)['when'])}, ", {**fields, "when": moving[0]}
    return "", fields


def deed_of(speaker: Speaker, fields: Fields) -> tuple[str, Fields]:
    """An entry's moves, with the cards and the meld that its conditions name (`lay off a wild card on a set`).

    Also gives its fields, less those conditions.
    """
    verbs = [lexicon.VERBS[verb] for verb in speaker.verbs]
    deed = moves_named(speaker.outline, speaker.verbs, "infinitive")
    for test in tests_of(fields) if verbs and all(verb.to_card for verb in verbs) else ():
        if speaker.verbs == ("meld",) and test.op in (">", ">=") and (many := _melds_laid(speaker, test)):
            return f"lay {many} at once", without(fields, test)
        if cards := _cards_moved(speaker, test) or _card_described(speaker, test) or _object(speaker, test, "takes "):
            deed, fields = listed([verb.to_card.format(cards) for verb in verbs], "or"), without(fields, test)
            break
        if (
            speaker.verbs == ("meld",)
            and (melds := _object(speaker, test, "lays "))
            and melds.startswith(("a ", "an "))
        ):
            return f"lay {melds}", without(fields, test)
    if _GOES_OUT in tests_of(fields) and deed in _LAST_CARD and speaker.mover == YOU:
        deed, fields = _LAST_CARD[deed], without(fields, _GOES_OUT)
    if speaker.verbs in (("layoff",), ("swap",)) and " that " not in deed:
        meld, fields = _meld_touched(speaker, fields)
        deed += f" {'on' if speaker.verbs == ('layoff',) else 'in'} {meld}" * bool(meld)
    return deed, fields


def _object(speaker: Speaker, test: Expr, verb: str) -> str:
    """What the mover takes or lays, if a condition says just that."""
    said = speaker.statement(test)
    if (
        not isinstance(said, Clause)
        or said.subject != speaker.mover
        or not re.match(f"{verb}(?!no |at most |.*pile)", said.predicate)
    ):
        return ""
    return said.predicate.removeprefix(verb)


def _melds_laid(speaker: Speaker, test: Expr) -> str:
    least = (constant(test.args[1]) or 0) + (test.op == ">")
    if test.args[0] != Expr("call", "count", (Expr("attribute", "melds", _MOVE),)) or least < 2:
        return ""
    return Bound(">", least - 1).quantity("new meld")[0]


def _meld_touched(speaker: Speaker, fields: Fields) -> tuple[str, Fields]:
    """`another player’s run`: what the conditions say of a meld that the move leaves true."""
    whose, shape, said = "", "", []
    for test in tests_of(fields):
        if test.op in ("is", "is_not") and {*test.args} == _OWNER_AND_MOVER and not whose:
            whose = f"{speaker.scope[PLAYER].whose} own" if test.op == "is" else "another player’s"
            said.append(test)
        elif test.value in ("is_set", "is_run") and test.args == (_MELD,) and not shape:
            shape = str(test.value).removeprefix("is_")
            said.append(test)
    return f"{whose or 'a'} {shape or 'meld'}" * bool(said), without(fields, *said)


def _card_described(speaker: Speaker, test: Expr) -> str | None:
    """`a card worth 10 or more`, where a move has one card and a condition is about that card alone."""
    about = swapped(test, Expr("attribute", "card", _MOVE), Expr("name", "moved", type=CARD))
    if not {*speaker.verbs} <= {"discard", "buy"} or not mentions(about, "moved") or mentions(about, "move"):
        return None
    words = speaker.narrowed(Group(CARD, "cards"), "moved", CARD, about).words(False)
    return None if re.search(r"\(|whose| or (?!more|less)", words) else a(words)


def _cards_moved(speaker: Speaker, test: Expr) -> str | None:
    """The cards of a move (`a black three`, `more than one card`), if a condition says no more than that."""
    if test.op in (">", ">=") and test.args[0] == Expr("call", "count", (Expr("attribute", "cards", _MOVE),)):
        least = constant(test.args[1])
        if least and least > 1 and test.op == ">=":
            return f"{least} or more cards" + " at once" * (speaker.verbs != ("take",))
        return Bound(test.op, least).quantity("card")[0] + " at once" * (speaker.verbs != ("take",)) if least else None
    if test.op == "call" and test.args[0].op == "where" and test.args[0].args[0] == Expr("attribute", "cards", _MOVE):
        test, card = test.args[0].args[1], Expr("name", test.args[0].value)
    elif set(speaker.verbs) <= {"discard", "buy", "swap"}:
        card = Expr("attribute", "card", _MOVE)
    else:
        return None
    if test.args[:1] != (card,):
        return None
    if test.op == "term" and (part := naming.part_of_speech(str(test.value), ("card",))) and not test.args[1:]:
        words = mark(str(test.value), spaced(str(test.value)))
        return (
            None
            if part == naming.DEED or " " in spaced(str(test.value))
            else a(words + " card" * (part == naming.STATE))
        )
    if test.op == "attribute":
        return {"wild": "a wild card", "playable": "a card that could be laid off"}.get(str(test.value))
    return speaker.one_of(test.args[1]) if test.op == "in" and plain_kinds(test.args[1]) else None
