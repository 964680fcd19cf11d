"""Ways in which an engine may differ without being wrong, and the check that takes the usual one's place.

A habit stands between a move and the wire. It is given the position, and the next habit to send through. It keeps
nothing between moves, so that a position can be restored. `spec/protocol.md` describes each.
"""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from typing import NamedTuple, Protocol

from conformance.protocol import move_request, parsed
from conformance.runner.compare import Difference, field, state_differences
from conformance.runner.engine import EngineError
from conformance.runner.replay import played
from conformance.runner.result import Result
from conformance.suite import Accept, Json, Legal, Refuse, Step
from conformance.text import printable
from reference_impl import Game, kit
from rummy_dsl.cards import Card
from rummy_dsl.notation import Laid, Move

MOST_READINGS, MOST_TRIES = 40, 12
UNDO = {"op": "undo"}
_REFUSED = {"ok": False}
_STRANDED = ("turn.dead_end", "melds.freed_wild")
_UNCLEAR = "cards.wild"  # The reference's refusal of wilds that could mean several things.


class Line(Protocol):
    """The wire to an engine, in one case."""

    accepted: list[Json]
    """The requests that have changed the position, from `start` on."""

    def ask(self, request: Json) -> Json: ...

    def restore(self, count: int) -> None:
        """Start again, and replay so many of `accepted`."""


class Sent(NamedTuple):
    """A move on its way to an engine."""

    move: Move
    request: Json
    game: Game
    """The reference's, before the move. It is not to be changed."""
    after: Game | None
    """None if the move is illegal."""
    last: Move | None
    """The move that was made before it."""


class Answer(NamedTuple):
    reply: Json
    meant: Move | None = None
    """The move that the engine has rightly taken it for, if that is another."""
    excused: bool = False
    """It has rightly been taken for several moves, which a case cannot follow."""
    breach: tuple[Difference, ...] = ()
    """What the habit's own check found."""
    remark: str = ""


Send = Callable[[Sent], Answer]


class Habit:
    name: str
    rule: str
    """The rule that it is reported under, when it has not been declared."""
    summary: str
    """It follows "Your engine"."""
    work = ""
    """What an adapter must do besides declaring it."""
    verbs: tuple[str, ...] = ()
    """The kinds of move at which an engine with it would fail."""
    hint = ""
    """The verb whose failures under `rule` may come of it. That cannot be tried until an adapter allows for it."""
    forgets = False
    """The position is restored after every refusal."""

    def __init__(self, declared: bool = True) -> None:
        self.declared = declared

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        return send(sent)

    @classmethod
    def may_explain(cls, failure: Result) -> bool:
        """Whether it is worth running a failed case again with it."""
        return bool(failure.verbs.intersection(cls.verbs))

    @staticmethod
    def is_likely(mended: Sequence[Sequence[Step]], every: Sequence[Sequence[Step]]) -> bool:
        """Given the failed cases that pass with it, and all the cases that were run."""
        return True

    def listed(self, game: Game, move: Move) -> Move | None:
        """A move as it is compared in lists of legal moves. None if it may be listed or not."""
        return move

    def unsent(self, game: Game, last: Move | None) -> bool:
        """Whether the engine has yet to hear of the last move."""
        return False


class TrustsOrder(Habit):
    name, rule = "trusts_order", "turn.order"
    summary = "leaves the order of a turn to its screen, and accepts moves out of phase"

    @classmethod
    def may_explain(cls, failure: Result) -> bool:
        return isinstance(failure.told[-1], Refuse | Legal)

    @staticmethod
    def is_likely(mended: Sequence[Sequence[Step]], every: Sequence[Sequence[Step]]) -> bool:
        """An engine that keeps order but for one or two kinds of move has a bug."""
        return len({parsed(step.move).verb for *_, step in mended if isinstance(step, Refuse)}) > 2

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        return send(sent) if sent.after or self.listed(sent.game, sent.move) else Answer(_REFUSED)

    def listed(self, game: Game, move: Move) -> Move | None:
        return move if move.verb in kit.Position(game).asked.verbs else None


class TakesOnTrust(Habit):
    name, rule = "takes_on_trust", "turn.dead_end"
    summary = "accepts a take or a swap on trust, though the card cannot be used"
    work = "Answer `undo` by putting the card back. If it cannot be put back, the player is stuck, and this is a bug."
    verbs = ("take", "swap")

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        count, answer = len(line.accepted), send(sent)
        if not field(answer.reply, "ok") or answer.meant:
            return answer
        if sent.after is None and (not self.listed(sent.game, sent.move) or _strands_a_swap(sent, line)):
            if remark := self._after_a_dead_end(sent, field(answer.reply, "state"), line):
                return answer._replace(remark=f"It may be accepted on trust, but {remark}.")
            if self.declared and not sent.move.melds:
                del line.accepted[count:]
            else:
                line.restore(count)
            return Answer(_REFUSED)
        if self.declared and _is_past_undoing(sent) and field(line.ask(UNDO), "ok"):
            # A dead end that the engine means to leave by `undo` is the same mistake, and not a second one.
            return Answer(answer.reply if sent.after else _REFUSED, breach=(Difference("undo", False, True),))
        return answer

    def listed(self, game: Game, move: Move) -> Move | None:
        if move.melds and not (kit.Position(game).owed.freed and kit.refusal(game, move) == "melds.freed_wild"):
            return move
        return None if kit.is_dead_end(game, move) else move

    def _after_a_dead_end(self, sent: Sent, state: Json, line: Line) -> str:
        game, seat = sent.game, sent.game.turn or 0
        if state.get("next") != "move" or state.get("turn") != seat:
            return "the turn must not end"
        hand = [parsed(f"discard {card}").cards[0] for card in field(state, "hands", "state")[seat]]
        gained = list(kit.Position(game).owed.freed if sent.move.melds else Counter(hand) - Counter(game.hand(seat)))
        owed = game.pile[-sent.move.count :] if sent.move.verb == "take" else gained
        # To an engine that tells twins apart, the other one is free to be laid.
        wanted = [card for card in owed[:1] if hand.count(card) == 1]
        discards = (Move("discard", (card,)) for card in dict.fromkeys(hand))
        for move in [*discards, *(way for card in wanted for way in _ways_to_lay(game, card, hand))]:
            if field(line.ask(move_request(str(move), seat)), "ok"):
                return f"then `{move}` must be refused, and it was accepted"
        if not self.declared:
            return ""
        if not field(undone := line.ask(UNDO), "ok"):
            return "then `undo` must put the card back, and it was refused"
        if sent.move.melds:  # They stay down, and the swap before them is taken back.
            return ""
        wrong, _ = state_differences(game.state(), field(undone, "state"), match=False)
        return f"then `undo` must restore the position, and `{wrong[0].key}` was not restored" if wrong else ""


def _strands_a_swap(sent: Sent, line: Line) -> bool:
    """Whether a move is a dead end in a turn that has had a swap, be it by the variant's own bans."""
    verbs = (request.get("verb") for request in reversed(line.accepted))
    has_swapped = (
        bool(sent.move.melds) and next((verb for verb in verbs if verb not in ("meld", "layoff")), None) == "swap"
    )
    readings = (sent.move, _plain(sent.move))  # The engine may also be one that reads wilds for itself.
    return has_swapped and any(kit.refusal(sent.game, move) in _STRANDED for move in readings)


def _is_past_undoing(sent: Sent) -> bool:
    """Whether a move lays the first cards since a take, strands the card taken, or lays a wild that was just freed."""
    if not sent.move.melds or not sent.last:
        return False
    if not sent.after:
        return kit.is_dead_end(sent.game, sent.move) and kit.refusal(sent.game, sent.move) == "draw.must_play"
    if sent.after.turn != sent.game.turn:
        return False
    freed = kit.Position(sent.game).owed.freed if sent.last.verb == "swap" else ()
    return sent.last.verb == "take" or any(card not in sent.after.hand(sent.game.turn or 0) for card in freed)


def _ways_to_lay(game: Game, card: Card, hand: Sequence[Card]) -> Iterator[Move]:
    """The moves with a card that a careless engine might accept: on each meld, and in a few melds of its own."""
    position = kit.Position(game)
    yield from (Move("layoff", melds=((Laid(card),),), index=index) for index in range(len(position.melds)))
    others = sorted((Counter(hand) - Counter([card])).elements())
    groups = ((card, *rest) for size in (2, 3) for rest in dict.fromkeys(combinations(others, size)))
    for cards in islice((cards for cards in groups if kit.is_meld(position.rules, cards)), MOST_TRIES):
        yield from islice(_readings(position.rules, Move("meld", melds=(tuple(map(Laid, cards)),))), 1)


class TakesWithMeld(Habit):
    name, rule = "takes_with_meld", "draw.must_play"
    summary = "takes the pile and lays its card in one action"
    work = "Play such a `take` together with the move in its `then`, all or none."
    verbs, hint = ("take",), "take"

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        game, move = sent.game, sent.move
        if self.unsent(game, sent.last):
            if not move.melds:
                return Answer(_REFUSED)
            return send(sent._replace(request=move_request(str(sent.last), game.turn) | {"then": sent.request}))
        if sent.after and self.unsent(sent.after, move):
            return Answer({"ok": True, "state": sent.after.state()})
        if move.verb == "take" and not sent.after and game.turn is not None and move.count <= len(game.pile):
            taken = game.pile[-move.count :]
            for way in _ways_to_lay(game, taken[0], [*game.hand(game.turn), *taken]):
                answer = send(sent._replace(request=sent.request | {"then": move_request(str(way), game.turn)}))
                if field(answer.reply, "ok"):
                    return answer._replace(remark=f"It was sent together with `{way}`.")
        return send(sent)

    def unsent(self, game: Game, last: Move | None) -> bool:
        duty = kit.Position(game).owed.duty if last and last.verb == "take" and game.turn is not None else None
        return bool(duty and duty.at_once)


class ReadsWilds(Habit):
    name, rule = "reads_wilds", "cards.wild"
    summary = "is never told what a wild stands for, and reads it from the cards or their order"
    verbs = ("meld", "layoff", "knock")

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        position, move = kit.Position(sent.game), sent.move
        if not any(laid.card in position.rules.wild for meld in move.melds for laid in meld):
            return send(sent)
        onto = [meld.written for index, meld in enumerate(position.melds) if index == move.index]
        answer = send(_in_order(sent, position.rules) if not onto else sent)
        if _agrees(answer, sent.after):
            return answer
        least = _worth(position.rules, move, *onto) if sent.after else 0
        plain = _plain(move)
        readings = islice(_readings(position.rules, plain, *onto), MOST_READINGS)
        # What the rules themselves make of the plain cards is never wrong.
        return _taken_for(
            answer, sent, (m for m in readings if m == plain or _worth(position.rules, m, *onto) >= least)
        )

    def listed(self, game: Game, move: Move) -> Move | None:
        return _plain(move)


def _plain(move: Move) -> Move:
    """The move without what its wilds stand for."""
    return replace(move, melds=tuple(tuple(Laid(laid.card) for laid in meld) for meld in move.melds))


def _in_order(sent: Sent, rules: kit.Rules) -> Sent:
    read = [(cards, kit.read_meld(rules, cards)) for cards in sent.move.melds]
    melds = tuple(cards if isinstance(meld, str) or not meld.wilds else meld.written for cards, meld in read)
    request = move_request(str(replace(sent.move, melds=melds)), sent.game.turn)
    return sent._replace(request=sent.request | ({"then": request} if "then" in sent.request else request))


def _readings(rules: kit.Rules, move: Move, onto: Sequence[Laid] = ()) -> Iterator[Move]:
    """The move with each set of meanings that makes melds of its cards. A lay-off's go `onto` a meld."""
    read = [kit.read_meld(rules, [*onto, *cards]) for cards in move.melds]
    place = next((place for place, meld in enumerate(read) if isinstance(meld, str)), None)
    if place is None:
        yield move
    elif read[place] == _UNCLEAR:
        cards = move.melds[place]
        for wild in [i for i, laid in enumerate(cards) if laid.card in rules.wild and laid.rank is None][:1]:
            for rank in sorted({rules.melds.face(card).rank for card in rules.pack.cards if card.suit is not None}):
                pinned = (*cards[:wild], Laid(cards[wild].card, rank), *cards[wild + 1 :])
                melds = (*move.melds[:place], pinned, *move.melds[place + 1 :])
                yield from _readings(rules, replace(move, melds=melds), onto)


def _worth(rules: kit.Rules, move: Move, onto: Sequence[Laid] = ()) -> int:
    read = [kit.read_meld(rules, [*onto, *cards]) for cards in move.melds]
    return sum(rules.melds.laid_value(card) for meld in read if not isinstance(meld, str) for card in meld.cards)


class PicksMeld(Habit):
    name, rule = "picks_meld", "melds.layoff"
    summary = "picks for itself the meld that a card is laid off on"
    verbs = ("layoff",)

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        answer = send(sent)
        if sent.move.verb != "layoff" or answer.meant or not field(answer.reply, "ok") or _agrees(answer, sent.after):
            return answer
        position = kit.Position(sent.game)
        plain = (tuple(Laid(laid.card) for laid in sent.move.melds[0]),)
        others = (
            reading
            for index, meld in enumerate(position.melds)
            if index != sent.move.index
            for reading in _readings(position.rules, replace(sent.move, index=index, melds=plain), meld.written)
        )
        answer = _taken_for(answer, sent, others)
        ends = _card_by_card(sent.game, sent.move.melds[0]) if not answer.meant and plain[0][1:] else ()
        return answer._replace(excused=any(_agrees(answer, game) for game in islice(ends, MOST_READINGS)))

    def listed(self, game: Game, move: Move) -> Move | None:
        return replace(move, index=0) if move.verb == "layoff" else move


def _card_by_card(game: Game, cards: Sequence[Laid]) -> Iterator[Game]:
    """Each game that comes of laying some cards off one at a time, on any melds."""
    if not cards:
        yield game
    for place, index in product(range(len(cards)), range(len(kit.Position(game).melds))):
        if after := played(game, Move("layoff", melds=((cards[place],),), index=index)):
            yield from _card_by_card(after, [*cards[:place], *cards[place + 1 :]])


def _agrees(answer: Answer, after: Game | None) -> bool:
    if not field(answer.reply, "ok") or after is None:
        return not answer.reply["ok"] and after is None
    return not state_differences(after.state(), field(answer.reply, "state"), match=False)[0]


def _taken_for(answer: Answer, sent: Sent, others: Iterable[Move]) -> Answer:
    """The answer, with the first of some other moves to which it would be right."""
    return answer._replace(meant=next((move for move in others if _agrees(answer, played(sent.game, move))), None))


class PlayersArrange(Habit):
    name, rule = "players_arrange", "deadwood.least"
    summary = "lets each player choose their own melds and lay-offs at the showdown"
    work = "Play what the request's `shown` gives for each seat."
    hint = "knock"

    @classmethod
    def may_explain(cls, failure: Result) -> bool:
        return any(isinstance(step, Accept) and step.move.startswith("knock") for step in failure.told)

    def send(self, sent: Sent, send: Send, line: Line) -> Answer:
        game, move = sent.game, sent.move
        shown = list(sent.after.outcome.shown) if sent.after and sent.after.outcome else []
        if not shown and move.verb == "knock" and not move.melds and game.turn is not None:
            kept = (Counter(game.hand(game.turn)) - Counter(move.cards)).elements()
            best = kit.arrangement(kit.Position(game).rules, kept)
            shown = [best if seat == game.turn else None for seat in range(game.players)]
        parts = [hand and _as_shown(hand) for hand in shown]
        return send(sent._replace(request=sent.request | {"shown": parts}) if shown else sent)


def _as_shown(hand: kit.Arrangement) -> Json:
    layoffs: dict[int, list[str]] = {}
    for index, card in hand.laid_off:
        layoffs.setdefault(index, []).append(str(card.written))
    melds = [[*map(str, meld.written)] for meld in hand.melds]
    return {"melds": melds, "layoffs": [{"index": index, "cards": cards} for index, cards in layoffs.items()]}


class OwnsLoop(Habit):
    name, rule = "owns_loop", "turn.order"
    summary = "cannot go on after a refused move, as when it runs the game's loop and calls its players"
    forgets = True

    @classmethod
    def may_explain(cls, failure: Result) -> bool:
        return any(isinstance(step, Refuse) for step in failure.told[:-1])

    @staticmethod
    def is_likely(mended: Sequence[Sequence[Step]], every: Sequence[Sequence[Step]]) -> bool:
        """An engine that only some refusals harm has a bug."""
        return 2 * len(mended) > sum(any(isinstance(step, Refuse) for step in told[:-1]) for told in every)


# A move goes through them in this order.
HABITS = {
    habit.name: habit
    for habit in (TrustsOrder, TakesOnTrust, TakesWithMeld, PicksMeld, ReadsWilds, PlayersArrange, OwnsLoop)
}


def of(declared: Collection[str], assumed: Collection[str] = ()) -> list[Habit]:
    """Raises `EngineError` at a name that is no habit's."""
    for name in declared:
        if name not in HABITS:
            near = difflib.get_close_matches(name[:60], HABITS, 1)
            hint = f"Did you mean `{near[0]}`?" if near else f"The habits are: {', '.join(HABITS)}."
            raise EngineError(
                "habit", f"The engine declares the habit `{printable(name, 60)}`, which this kit lacks. {hint}"
            )
    return [habit(name in declared) for name, habit in HABITS.items() if name in declared or name in assumed]
