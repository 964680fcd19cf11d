"""Expressions that name something, in words: numbers, cards, players, groups, ranges and contracts."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rummy_dsl.english import lexicon, rates, sizes, tallies
from rummy_dsl.english.cards import kind_names
from rummy_dsl.english.grammar import THEY, YOU, Group, Noun, Statement, agreed, told
from rummy_dsl.english.lexicon import Amount, Members, Thing
from rummy_dsl.english.outline import Outline
from rummy_dsl.english.simplify import branches, constant, mentions, name, plain_kinds
from rummy_dsl.english.words import a, counted, figure, flattened, listed, mark, plural, singular, spaced
from rummy_dsl.model.vocabulary import CONTRACT, KIND, MEMBER, NUMBER, PLAYER, RANGE, SIDE, TRUTH
from rummy_dsl.tree import Expr

_OPERATORS = {"+": "plus", "-": "minus", "*": "multiplied by", "/": "divided by"}
_SUMS = ("min", "max", "sum")


@dataclass(frozen=True)
class Phrases(ABC):
    outline: Outline
    scope: Mapping[str, Noun] = field(default_factory=lambda: {"player": YOU})
    """What each name is called in this sentence, where that differs from the lexicon."""
    verbs: tuple[str, ...] = ()
    """The moves that the sentence is about."""
    others: str = "opponent"
    on: tuple[str, ...] = ()
    """The endings that it is about."""
    _groups: dict[Expr, Group] = field(default_factory=dict, init=False, compare=False)
    """Several idioms may look at one group before one fits; without this, nesting would multiply the work."""

    @abstractmethod
    def statement(self, expr: Expr, holds: bool = True) -> Statement: ...

    @abstractmethod
    def narrowed(self, group: Group, member: str, kind: str, condition: Expr, holds: bool = True) -> Group: ...

    def calling(self, **nouns: Noun) -> Self:
        return replace(self, scope={**self.scope, **nouns})

    @property
    def mover(self) -> Noun | None:
        """Who makes the move. In a counter with `whose`, that is not `player`."""
        return self.scope.get("mover") or self.scope.get(PLAYER)

    def clause(self, expr: Expr, holds: bool = True) -> str:
        return told(self.statement(expr, holds))

    def phrase(self, expr: Expr, unit: str = "") -> str:
        """Any value."""
        if expr.op == "listed":
            what = {KIND: "the cards", CONTRACT: "the melds"}.get(expr.type, f"the number of {plural(unit or 'point')}")
            return f"{what} {expr.value}"
        if expr.op in ("if", "table"):
            return self._alternatives(expr, unit)
        if expr.op == "off":
            return "none"
        if expr.type == TRUTH:
            return ("yes" if expr.value else "no") if expr.op == "truth" else f"whether {self.clause(expr)}"
        if expr.op in ("word", "words", "text"):
            return listed([self._word(node) for node in expr.walk() if node.op != "words"], "or")
        if expr.op == "range" or expr.type in (NUMBER, RANGE):
            return sizes.size(self, expr, unit) if expr.op == "range" else self.amount(expr, unit)
        if expr.type == KIND or expr.op in ("kind", "kinds"):
            return self.kind(expr)
        return sizes.contract(self, expr) if expr.op == "contract" else self.noun(expr).text

    def _word(self, word: Expr) -> str:
        text = str(word.value)
        if word.op == "text":
            return f"“{flattened(text)}”"
        return str(self.outline.words["knock"]) if text == "knock" else spaced(text)

    def exceptions(self, expr: Expr, unit: str = "") -> tuple[Expr, str]:
        """Of an `if` or a table: the usual value, and in words the others, as in `5 if …`."""
        *special, (_, usual) = branches(expr)
        tests = [(test, value, True) for test, value in special if test]
        if len(tests) == 1 and tests[0][0].op not in ("in", "is") and tests[0][0].value != "played_low":
            tests, usual = [(tests[0][0], usual, False)], tests[0][1]
        others = []
        for test, value, holds in tests:
            say = self.enclosed if value.op in ("if", "table") else self.phrase
            words = say(value, "" if constant(value) is not None else unit)
            others.append(f"{words}{',' * (', ' in words)} if {self.clause(test, holds)}")
        return usual, "; failing that, ".join(others)

    def _alternatives(self, expr: Expr, unit: str = "") -> str:
        if expr.type in (PLAYER, SIDE):  # A pronoun cannot carry an aside.
            full = {YOU: Noun("the player to move"), THEY: Noun("that same player")}
            self = self.calling(**{word: full.get(noun, noun) for word, noun in self.scope.items()})
        usual, others = self.exceptions(expr, unit)
        return (
            f"{self.enclosed(usual, unit)} (or {'instead ' * (';' in others)}{others})"
            if others
            else self.phrase(usual, unit)
        )

    def enclosed(self, expr: Expr, unit: str = "") -> str:
        """In brackets, if it could run into its neighbours."""
        text = self.phrase(expr, unit)
        capped = expr.op == "call" and re.fullmatch(r"[^(,]* \(but at \w+ \S+\)", text)
        is_a_total = expr.value == "sum" and not re.search("[:,]| for ", text)
        return f"({text})" if _is_loose(expr) and not (capped or is_a_total) else text

    # Numbers

    def amount(self, expr: Expr, unit: str) -> str:
        """So many of something: `10 cards`, `as many cards as there are players`."""
        if (value := constant(expr)) is not None:
            return counted(value, unit)
        if unit and expr.op == "*" and (rate := rates.rate(self, expr, unit)):
            return rate
        if unit in ("", "point"):
            return self.number(expr)
        if expr.op in ("+", "-") and expr.args[0] == name("players") and (step := constant(expr.args[1])):
            return f"{counted(step, unit)} {'more' if expr.op == '+' else 'fewer'} than there are players"
        if expr.op == "per_deck":
            return f"{self.phrase(expr.args[0], unit)} for each deck"
        if expr.op == "name" and expr.value in ("players", "naturals"):
            return f"as many {plural(unit)} as {'there are players' if expr.value == 'players' else 'natural cards'}"
        return f"a number of {plural(unit)} equal to {self.number(expr)}"

    def things(self, count: Expr) -> Group | None:
        """What a number is a count of, however it was written. A sentence can then speak of those, not of a number."""
        if count.op == "call" and count.value == "count":
            return self.group(count.args[0])
        if count.op == "call" and count.value == "sum":
            member, body = str(count.args[1].value), count.args[1].args[0]
            inner = self.calling(**{member: self.group(count.args[0]).the}).things(body)
            whole = body.args[0] if body.op == "call" else body
            whole = whole.args[0] if whole.op == "where" else whole
            if inner and whole.args == (name(member),) and mentions(body, member) == 1 and inner.place[:3] == "in ":
                return replace(inner, place=re.sub(r"\bhand\b", "hands", inner.place), holder=None)
        if count == name("players") and "players" not in self.scope:
            return Group(PLAYER, "players", "in the game")
        if count.op == "counter":
            return tallies.things(self.outline, str(count.value), self.noun(count.args[0]))
        if count.op == "attribute" or (count.op == "name" and count.value == "stock" and "stock" not in self.scope):
            wording, owner = self.wording(count)
            if isinstance(wording, Amount) and wording.unit and not self._extreme(count):
                many = plural(wording.unit)
                before, found, place = self._worded(count).text.partition(f"the number of {many} ")
                if found and not before:
                    return Group(wording.unit, many, place, Noun(wording.of) if wording.of else owner, wording.said)
        return None

    def number(self, expr: Expr) -> str:
        if (value := constant(expr)) is not None:
            return figure(value)
        if expr.op in _OPERATORS:
            return self._arithmetic(expr)
        if expr.op == "negate":
            return f"minus {self.enclosed(expr.args[0])}"
        if expr.op == "per_deck":
            return f"{self.enclosed(expr.args[0])} for each deck"
        if expr.op == "call":
            return self._function(expr)
        return self.noun(expr).text

    def _arithmetic(self, expr: Expr) -> str:
        op, (left, right) = expr.op, expr.args
        if op == "*" and constant(left) is not None:
            left, right = right, left
        factor = constant(right)
        if op == "*" and factor and left.op == "/" and left.args[1] == right:
            return self._rounded(left.args[0], factor)
        down = ", rounded down" * (op == "/")
        if left.op in _OPERATORS:
            # A chain is read from left to right, and `all` says so where it matters.
            link = " " if left.op == op != "/" else ", " if op in "+-" else ", all "
            return f"{self.number(left)}{link}{_OPERATORS[op]} {self.enclosed(right)}{down}"
        if factor == 2 and op in "*/":
            return f"{'twice' if op == '*' else 'half of'} {self.enclosed(left)}{down}"
        if factor is not None and op == "*":
            return f"{figure(factor)} times {self.enclosed(left)}"
        return f"{self.enclosed(left)} {_OPERATORS[op]} {self.second(left, right)}{down}"

    def _rounded(self, expr: Expr, step: int) -> str:
        if expr.op == "+" and constant(expr.args[1]) == step // 2 and step > 1:
            halves = " (halves go up)" * (step % 2 == 0)
            return f"{self.phrase(expr.args[0])}, rounded to the nearest {figure(step)}{halves}"
        return f"{self.phrase(expr)}, rounded {'down' if step > 0 else 'up'} to a multiple of {figure(abs(step))}"

    def second(self, first: Expr, second: Expr) -> str:
        """The second of two numbers, with no needless repeat: `the loser’s deadwood minus the winner’s`."""
        if first.op == second.op == "attribute" and first.value == second.value:
            owner = self.noun(second.args[0])
            if first.args[0].type == second.args[0].type and second.value in ("deadwood", "total", "points_in_hand"):
                own = {YOU: "yours", THEY: "theirs"}
                return own.get(owner) or (owner.whose if owner.text != "it" else None) or self.number(second)
        return self.enclosed(second)

    def _function(self, expr: Expr) -> str:
        first, last = expr.args[0], expr.args[-1]
        if expr.value == "count":
            group = self.group(first)
            return f"the number of {group.the if group.owner and group.owner.whose else group.words(True)}"
        if expr.value == "sum":
            return self._sum(first, last)
        if constant(first) is not None:
            first, last = last, first
        if constant(last) is not None:
            limit = "but at most" if expr.value == "min" else "but at least"
            simple = not _is_loose(first)
            return self.phrase(first) + (
                f" ({limit} {self.number(last)})" if simple else f", {limit} {self.number(last)}"
            )
        which = "smaller" if expr.value == "min" else "larger"
        return f"the {which} of {self.enclosed(first)} and {self.enclosed(last)}"

    def _sum(self, members: Expr, each: Expr) -> str:
        group, member, body = self.group(members), str(each.value), each.args[0]
        if body.op == "attribute" and body.args[0].op == "name" and body.args[0].value == member:
            if body.value in ("value", "points"):
                return f"the total value of {group.the}"
            if body.value == "points_in_hand":
                return f"the total value of the cards in {group.the:hands}"
            if body.value == "deadwood":
                return f"the combined deadwood of {group.the}"
        if counted := self.things(Expr("call", "sum", (members, each))):
            return f"the number of {counted.words(True)}"
        own = self.calling(**{member: THEY}).noun(body) if body.args == (name(member),) else THEY
        if own.owner == THEY:
            return f"the total {own.thing} of {group.the}"
        if mentions(body, member) == 0:
            return f"{self.enclosed(body)} for {group.each}"
        inner = self.calling(**{member: self.pointing(MEMBER[members.type])})
        return f"the total of these amounts, one for {group.each}: {inner.phrase(body)}"

    def operand(self, expr: Expr) -> str:
        """One side of a comparison, which needs brackets only if it has commas of its own."""
        text = self.phrase(expr)
        return f"({text})" if ", " in text else text

    def pointing(self, kind: str) -> Noun:
        """A way to point at a group's member that nothing else in the sentence has taken."""
        taken = {noun.text for noun in self.scope.values()}
        ways = (f"that {kind}", f"that second {kind}", f"that third {kind}", f"that {kind} number {len(taken)}")
        return Noun(next(way for way in ways if way not in taken))

    # Cards, players and groups

    def kind(self, expr: Expr) -> str:
        """Cards of some kind, in the plural."""
        if (kinds := plain_kinds(expr)) is not None:
            return listed([kind_names(self.outline.names, kind)[1] for kind in kinds]) or "no cards"
        if expr.op == "kinds":
            return listed([self.phrase(arg) for arg in expr.args])
        if expr.op == "call" and expr.value == "rank":
            rank = expr.args[0]
            if rank.op == "attribute" and rank.value == "rank":
                return f"cards of {self.noun(rank.args[0]):rank}"
            if rank == self.outline.value("deal.hand_size"):
                return "cards of the rank that equals the size of the deal"
            return f"cards whose rank number is {self.enclosed(rank)}"
        return self.noun(expr).text

    def one_of(self, expr: Expr) -> str:
        """One card of some plain kinds: `a wild card or a red three`."""
        names = [(kind, kind_names(self.outline.names, kind)[0]) for kind in plain_kinds(expr) or ()]
        said = listed([f"the {one}" if kind[-1].isupper() else a(one) for kind, one in names], "or")
        return said.replace("card from jack to king", "face card")

    def wording(self, expr: Expr) -> tuple[lexicon.Wording, Noun]:
        """How a name or an attribute is said, and its owner."""
        if expr.op == "name":
            return lexicon.NAMES[str(expr.value)], Noun("")
        owner = expr.args[0]
        wording = lexicon.ATTRIBUTES[owner.type][str(expr.value)]
        unchanged = self.verbs and all(expr.value in lexicon.UNCHANGED.get(verb, ()) for verb in self.verbs)
        if owner.op == "attribute" and owner.value == "meld" and unchanged:
            return wording, Noun("the meld")
        if owner.type == "move" and len(self.verbs) == 1 and expr.value in ("card", "meld"):
            special = getattr(lexicon.VERBS[self.verbs[0]], str(expr.value))
            wording = Thing(special) if special else wording
        if owner.type == "move" and "move" in self.scope and self.mover:
            done, *others = {lexicon.OF_THE_MOVER.get((verb, str(expr.value))) for verb in self.verbs} or {None}
            if done and not others:
                return done, self.mover
            if expr.value == "points" and self.verbs and {*self.verbs} <= {"meld", "layoff"}:
                return Amount("the value of the cards laid", "is worth {0} in all"), Noun("the cards laid", True)
        return wording, self.noun(owner)

    def noun(self, expr: Expr) -> Noun:
        word = str(expr.value)
        if expr.op == "name" and word in self.scope:
            return self.scope[word]
        if expr.op in ("if", "table"):
            return Noun(self._alternatives(expr))
        if expr.type in MEMBER:
            return self.group(expr).the
        if expr.op == "counter" and (pair := tallies.counted_things(word)):
            return Noun(f"the number of {self.noun(expr.args[0]):{pair[1]}}")
        if expr.op == "counter":
            return self.noun(expr.args[0]).part(tallies.counter_name(word))
        if expr.op == "term":
            return self._term(expr, mark(word, spaced(word)))
        if expr.op == "call" and word in ("left_of", "right_of"):
            return Noun(f"the player on {self.noun(expr.args[0]):{self.outline.words[word.removesuffix('_of')]}}")
        if expr.op == "call" and word == "first_from":
            start = self.noun(expr.args[1])
            return Noun(f"the first {self.group(expr.args[0]).words(False)}, counting round from {start}")
        if expr.op == "call" and word == "card_above":
            return Noun(f"cards of {self.noun(expr.args[0]):suit} that are one rank above it", True)
        if expr.op == "call" and word == "first":
            group = self.group(expr.args[0])
            order = self.outline.fill(" from the dealer’s {left}") if expr.type == PLAYER else ""
            order = " from the top" if expr.type != PLAYER and mentions(expr, "pile") else order
            return group.only or Noun(f"the first {group.words(False)}{order}")
        if expr.op not in ("name", "attribute"):
            return Noun(self.phrase(expr))
        return self._extreme(expr) or self._worded(expr)

    def _worded(self, expr: Expr) -> Noun:
        wording, owner = self.wording(expr)
        if expr.type == SIDE and expr.args == (Expr("name", PLAYER),) and SIDE in self.scope:
            return self.scope[SIDE]
        if expr.type == SIDE and expr.op == "attribute" and not self.outline.has("partners"):
            return owner
        if not isinstance(wording, Thing | Amount):
            return Noun(self.phrase(expr))
        if part := re.fullmatch(r"\{0:([^}]*)\}", wording.noun):
            return owner.part(part[1])
        return Noun(self.outline.fill(wording.noun, owner))

    def _term(self, expr: Expr, words: str) -> Noun:
        if len(expr.args) == 1:
            return self.noun(expr.args[0]).part(words)
        return Noun(f"the {words}" + (f" for {listed(map(self.phrase, expr.args))}" if expr.args else ""))

    def _extreme(self, expr: Expr) -> Noun | None:
        """`first(lowest(everyone, player.deadwood)).deadwood` is the lowest deadwood."""
        owner = expr.args[0] if expr.args else expr
        if owner.op == "call" and owner.value == "first" and owner.args[0].value in ("lowest", "highest"):
            extreme = owner.args[0]
            if (
                extreme.op == "call"
                and (measure := self._measure(extreme))
                and extreme.args[1].args[0].value == expr.value
            ):
                return Noun(f"the {extreme.value} {measure} of any {self.group(extreme.args[0]).words(False)}")
        return None

    def _measure(self, extreme: Expr) -> str | None:
        body = extreme.args[1].args[0]
        if body.op == "attribute" and body.args[0].op == "name" and body.args[0].value == extreme.args[1].value:
            names = {"points_in_hand": "hand value", "deadwood": "deadwood", "total": "total", "value": "value"}
            names["points"] = "value"
            return names.get(str(body.value))
        return None

    def group(self, expr: Expr) -> Group:
        if expr not in self._groups:
            self._groups[expr] = self._group(expr)
        return self._groups[expr]

    def _group(self, expr: Expr) -> Group:
        word, kind = str(expr.value), MEMBER.get(expr.type, expr.type)
        if expr.op == "group" or expr.type not in MEMBER:
            only = self.noun(expr.args[0] if expr.op == "group" else expr)
            return Group(kind, plural(kind), tails=(f"who is {only}", f"who are {only}"), only=only)
        if expr.op == "where":
            return self.narrowed(self.group(expr.args[0]), word, kind, expr.args[1])
        if expr.op == "call":
            return self._best(expr, kind)
        if expr.op in ("if", "table"):
            return Group(kind, plural(kind), f"among {self._alternatives(expr)}")
        if expr.op == "term":
            words = spaced(word)
            if not words.endswith("s"):
                return Group(kind, plural(kind), f"among {self._term(expr, mark(word, words))}")
            place = f"of {listed(map(self.phrase, expr.args))}" if expr.args else ""
            owner = self.noun(expr.args[0]) if [arg.type for arg in expr.args] in ([PLAYER], [SIDE]) else None
            return Group(mark(word, singular(words)), mark(word, words), place, owner, "has {}", owner=owner)
        if expr.op == "attribute" and word == "players" and not self.outline.has("partners"):
            return self.group(expr.args[0])
        if expr.op == "name" and word == "others":
            return Group(self.others, plural(self.others))
        wording, owner = self.wording(expr)
        assert isinstance(wording, Members)
        one, fill = self.outline.fill(wording.one), self.outline.fill
        aside = plain_kinds(self.outline.value("cards.laid_aside")) or []
        one, many = (
            kind_names(self.outline.names, aside[0]) if word == "laid_aside" and len(aside) == 1 else (one, plural(one))
        )
        holder = (Noun(wording.of) if wording.of else owner) if wording.holds else None
        return Group(
            one,
            many,
            fill(wording.place, owner),
            holder,
            fill(wording.holds, "{}"),
            owner=owner if wording.owned else None,
        )

    def _best(self, expr: Expr, kind: str) -> Group:
        group, each = self.group(expr.args[0]), expr.args[1]
        if group.one == self.others:
            group = replace(group, one="opponent", many="opponents")
        if most := self.most(expr):
            tails = [most.replace("has ", "with ", 1)] * 2
            if not most.startswith("has the "):
                tails = [f"{'who' if kind == PLAYER else 'that'} {agreed(most, many)}" for many in (False, True)]
        else:
            value = self.calling(**{str(each.value): self.pointing(kind)}).enclosed(each.args[0])
            tails = [f"for {'whom' if kind == PLAYER else 'which'} {value} is {expr.value}"] * 2
        if group.tails[0] or group.only:
            return Group(kind, plural(kind), f"among ({group.the})", tails=(tails[0], tails[1]))
        return replace(group, tails=(tails[0], tails[1]), holder=None)

    def most(self, extreme: Expr) -> str | None:
        """What sets apart the members that `highest` or `lowest` picks: `has the most cards`."""
        member, body, one = str(extreme.args[1].value), extreme.args[1].args[0], Noun("that one")
        if measure := self._measure(extreme):
            return f"has the {extreme.value} {measure}"
        if mentions(body, member) != 1:
            return None
        inner, is_low = self.calling(**{member: one}), extreme.value == "lowest"
        group, holders = inner.things(body), [one, *[one.part(SIDE)] * (extreme.args[0] == name("each_side"))]
        if group and group.holder in holders and (said := group.held("the fewest" if is_low else "the most")):
            return re.sub("^holds ", "has ", said.predicate)
        if body.args != (name(member),):
            return None
        if body.value == "points_laid":
            return f"has laid the {'fewest' if is_low else 'most'} points"
        own = inner.noun(body)
        return f"has the {extreme.value} {own.thing}" if own.owner == one else None


def _is_loose(expr: Expr) -> bool:
    """Whether its words could run into those of its neighbours."""
    return expr.op in (*_OPERATORS, "if", "table", "per_deck") or (expr.op == "call" and expr.value in _SUMS)
