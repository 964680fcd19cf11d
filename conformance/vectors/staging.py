"""Hands that are stacked to lie on a border: of a knock, of an undercut and of an opening."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from conformance.generator.scenarios.groups import faces
from conformance.generator.scenarios.picking import Picker
from conformance.generator.script import Script
from reference_impl import Game, Move, Resume, kit
from rummy_dsl.cards import Card

_MOST_MOVES = 60
_OPENINGS_TRIED = 60


def points_of(rules: kit.Rules, melds: Sequence[kit.Meld]) -> int:
    return sum(rules.laid_value(card) for meld in melds for card in meld.cards)


def wilds_decide(melds: Sequence[kit.Meld], points_over: int) -> bool:
    """Whether the melds open, but would not if an engine counted each wild at its own rank."""
    wilds = [laid for meld in melds for laid in meld.cards if laid.wild and laid.card.suit is not None]
    return 0 <= points_over < sum(laid.rank - laid.card.rank for laid in wilds)


class Stage:
    """Makes scripts from one standing of a match. In each, the dealer's left is the first to do anything."""

    def __init__(self, match: kit.MatchRules, resume: Resume | None, rng: Random) -> None:
        self.rng, self._resume = rng, resume
        self._game = Game(match.variant, match.players, chance="moves", resume=resume)
        rules = match.for_round(self._game.round)
        turned = [card for card in rules.pack.cards if not rules.is_of(card, rules["deal.turned_back"])]
        self._indicator = rng.choice(turned) if rules["deal.indicator"] else None
        self.rules, self._size = match.for_round(self._game.round, self._indicator), rules["deal.hand_size"]
        self._seat = (self._game.dealer + 1) % match.players

    def knocks(self) -> Iterator[Script]:
        """A knock with about the most deadwood allowed, or with less, against a hand with about as much."""
        picker, rng = self._picker(), self.rng
        with suppress(kit.SetupError):
            upcard = picker.card() if self.rules["deal.upcard"] != "none" else None
            _, game = self._dealt([], upcard, [])
            limit = kit.Position(game).rule("knock.limit", seat=self._seat)
            limit = rng.randint(1, 30) if limit is None else limit
            ours = self._worth(picker, max(0, rng.choice([limit, limit, limit + 1, limit - 1, rng.randint(0, limit)])))
            theirs = self._worth(picker, max(0, kit.deadwood(self.rules, ours) + rng.randint(-1, 1)))
            spare = picker.card(lambda card: card not in self.rules.wild | self.rules.laid_aside)
            knock = Move("knock", (spare,) if self.rules.knock_at == "end_of_turn" else ())
            yield from self._leading_to(knock, [ours, theirs], upcard, spare)

    def openings(self) -> Iterator[Script]:
        """Melds that only just open, or only just fail to."""
        rng = self.rng
        with suppress(kit.SetupError):
            position = kit.Position(self._dealt([], None, [])[1])
            points = position.rule("opening.points", seat=self._seat) + rng.choice([-1, 0, 0, 1])
            parts = position.rule(rng.choice(["opening.contract"] * 2 + ["opening.or_else"]), seat=self._seat)
            parts = parts or position.rule("opening.contract", seat=self._seat)
            tries = [self._filling(parts)] if parts else [self._some_melds() for _ in range(_OPENINGS_TRIED)]
            over = [(melds, points_of(self.rules, melds) - points) for melds in tries]
            by_wilds = [each for each in over if wilds_decide(*each)] if points and rng.random() < 0.5 else []
            melds, _ = min(by_wilds or over, key=lambda each: abs(each[1]))
            if cards := [card for meld in melds for card in faces(meld.written)]:
                move = Move("meld", melds=tuple(meld.written for meld in melds))
                yield from self._leading_to(move, [cards[: self._size]], None, *cards[self._size :])

    def _picker(self) -> Picker:
        picker = Picker(self.rules, self.rng, wildness=self.rng.choice([0, 0.5]))
        picker.take(filter(None, [self._indicator]))
        return picker

    def _worth(self, picker: Picker, deadwood: int) -> list[Card]:
        loose = min(self._size, self.rng.randint(1, 3) + deadwood // 15, deadwood)
        cards = picker.melds_for(self._size - loose, self.rules.melds.needs)
        return cards + picker.worth(self._size - len(cards), deadwood)

    def _some_melds(self) -> list[kit.Meld]:
        picker = self._picker()
        for _ in range(self.rng.randint(1, 2 + self._size // 5)):
            picker.meld(min(self.rng.choice([3, 4, 7]), self._size - sum(len(meld.cards) for meld in picker.melds)))
        return picker.melds

    def _filling(self, contract: kit.Contract) -> list[kit.Meld]:
        """The melds of a contract; or those with one missing, one too short, one of any kind, or one too many."""
        picker, parts = self._picker(), list(contract)
        last = parts[-1]
        shorter = last._replace(size=last.size._replace(low=last.size.low - 1, high=last.size.low - 1))
        parts[-1:] = self.rng.choice([[last], [last], [], [shorter], [last._replace(kind="meld")], [last, last]])
        for part in parts:
            picker.meld(part.size.low + (self.rng.random() < 0.2) or 3, part)
        return picker.melds

    def _dealt(self, hands: list[list[Card]], upcard: Card | None, stock: Sequence[Card]) -> tuple[Move, Game]:
        game, players = self._game.copy(), self._game.players
        by_seat = [[*hands, *[[]] * players][(seat - self._seat) % players] for seat in range(players)]
        game.play(deal := kit.stacked_deal(game, by_seat, self._indicator, upcard, stock))
        return deal, game

    def _leading_to(self, goal: Move, hands: list[list[Card]], upcard: Card | None, *drawn: Card) -> Iterator[Script]:
        """Everyone draws and throws what they drew, until the move is legal or is refused on its merits."""
        deal, game = self._dealt(hands, upcard, drawn)
        moves, dealt = [deal], [list(game.hand(seat)) for seat in range(game.players)]
        while game.turn is not None and len(moves) < _MOST_MOVES:
            extra = list(game.hand(game.turn))
            for card in dealt[game.turn]:
                extra = extra[: extra.index(card)] + extra[extra.index(card) + 1 :] if card in extra else extra
            wish = Move("knock", tuple(extra[-1:])) if goal.cards and extra else goal
            rule = kit.refusal(game, wish) or goal.verb
            if game.turn == self._seat and rule.startswith((goal.verb, "opening", "deadwood")) and rule != "knock.at":
                yield Script(game.players, self._resume, (*moves, wish))
                return
            idle = [Move("draw"), *[Move("discard", (card,)) for card in extra], Move("pass")]
            if not (move := next(filter(game.is_legal, idle), None)):
                return
            game.play(move)
            moves.append(move)
