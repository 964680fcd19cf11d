"""The questions that need a position: knocks, openings, takes, the score of a hand and the end of a match."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from conformance.generator.script import Script
from conformance.vectors.circumstances import circumstances, melds_by_seat
from conformance.vectors.rows import Row, near, spaced
from conformance.vectors.staging import points_of, wilds_decide
from reference_impl import Game, IllegalMove, Line, Move, Outcome, Resume, kit
from rummy_dsl import english
from rummy_dsl.model import features
from rummy_dsl.variant import Variant

_DEEPEST_PILE = 12
_MOST_TAKES = 6  # Positions in one hand.


class Moment(NamedTuple):
    game: Game
    position: kit.Position
    start: Resume
    """The standing before the deal."""
    script: Script
    """The moves so far."""

    def then(self, move: Move) -> Script:
        return self.script._replace(moves=(*self.script.moves, move))

    def setting(self, *paths: str, banning: str = "") -> dict[str, Any]:
        bans = [f"{ban.rule}." for verb in banning.split() for ban in self.position.rules.match.bans.get(verb, ())]
        return circumstances(self.position, self.start, *paths, *bans)


def rows_from(variant: Variant, script: Script, wanted: set[str]) -> Iterator[tuple[str, Row]]:
    """Rows from the first hand of a script, each with its question. The script's last move may be illegal."""
    game = Game(variant, script.players, chance="moves", resume=script.resume)
    start, takes = kit.resume(game), 0
    for count, move in enumerate(script.moves):
        if move.verb in ("knock", "meld", "draw", "take", "pass"):
            now = Moment(game, kit.Position(game), start, script.until(count))
            if move.verb == "knock":
                yield from (("knocks", row) for row in _knocks(now))
            elif move.verb == "meld" and now.position.must_open and not now.position.owed.duty:
                yield from (("openings", row) for row in _openings(now, move))
            elif "takes" in wanted and "take" in now.position.asked.verbs and 0 < len(game.pile) <= _DEEPEST_PILE:
                takes += move.verb != "take"
                yield from (
                    ("takes", row) for row in (_takes(now) if move.verb == "take" or takes < _MOST_TAKES else ())
                )
        try:
            game.play(move)
        except IllegalMove:
            return
        if game.outcome:
            made = script.moves[: count + 1]
            if not kit.depends_on_arrangement(game) and not any(it.verb == "knock" and it.melds for it in made):
                now = Moment(game, kit.Position(game), start, script.until(count + 1))
                yield "scores", _score(now, game.outcome)
                yield "matches", _match(now, game.outcome)
            return


def _verdict(now: Moment, move: Move) -> tuple[str, str] | None:
    """The rule that refuses a move and why, or two empty texts. None if a right engine could say otherwise."""
    game = now.game.copy()
    try:
        game.play(move)
    except IllegalMove as refusal:
        return None if kit.is_unsure(now.game, move) else (refusal.rule, refusal.reason)
    if kit.Position(game).records[now.position.seat].knocked_wrongly:
        return "knock.if_wrong", english.sentence(game.variant, "knock.if_wrong")
    return None if kit.is_unsure(now.game, move) else ("", "")


def _knocks(now: Moment) -> Iterator[Row]:
    rules, hand = now.position.rules, now.game.hand(now.position.seat)
    limit, setting = now.position.rule("knock.limit"), now.setting("knock.limit", "deadwood")
    setting |= {"melds": melds_by_seat(now.position)} if "melds" in rules.match.words_in("knock.limit") else {}
    choices = [None, *dict.fromkeys(hand)] if rules.knock_at == "end_of_turn" else [None]
    left = {card: kit.deadwood(rules, _less(hand, card)) for card in choices}
    least = min(points for card, points in left.items() if card or len(left) == 1)
    loose = kit.arrangement(rules, hand).loose
    for card in sorted(choices, key=left.__getitem__)[:4] + choices[:1]:
        move = Move("knock", (card,) if card else ())
        rule, why = _verdict(now, move) or ("?", "")
        if rule == "" or (rule.startswith(("knock.", "deadwood.")) and rule not in ("knock.at", "knock.last_turns")):
            given = {**setting, "seat": now.position.seat, "limit": limit, "hand": hand, "discard": card}
            why = f"It may not knock. {why}" if rule else f"It may knock, with {left[card]} deadwood."
            sort = (not rule, near(left[card], limit or 0), left[card] > least, card in loose, not card, not left[card])
            yield Row(rule or "knock.limit", given, {"may_knock": not rule}, why, sort, now.then(move))


def _less(hand: tuple[Any, ...], *cards: Any) -> list[Any]:
    left = list(hand)
    for card in filter(None, cards):
        left.remove(card)
    return left


def _openings(now: Moment, laid: Move) -> Iterator[Row]:
    position, hand = now.position, now.game.hand(now.position.seat)
    needed, setting = position.rule("opening.points"), now.setting("opening")
    for move in dict.fromkeys([laid, Move("meld", melds=laid.melds[1:] or laid.melds)]):
        rule, why = _verdict(now, move) or ("?", "")
        melds = [meld for cards in move.melds if isinstance(meld := kit.read_meld(position.rules, cards), kit.Meld)]
        if (rule == "" or rule.startswith("opening.")) and len(melds) == len(move.melds):
            cards = [card for meld in melds for card in meld.cards]
            points, kept = points_of(position.rules, melds), _less(hand, *[it.card for it in cards])
            given = {**setting, "seat": position.seat, "melds": tuple(meld.written for meld in melds), "kept": kept}
            why = f"They do not open. {why}" if rule else f"They open{f', with {points} points' * bool(needed)}."
            border = (needed, near(points, needed)) if needed else (position.rule("opening.contract"), len(melds))
            by_wilds = wilds_decide(melds, points - needed)
            sort = (not rule, border, len(melds) > 1, any(card.wild for card in cards), by_wilds)
            own = "opening.points" if needed else "opening.contract" if border[0] else "opening.only_if"
            yield Row(rule or own, given, {"opens": not rule}, why, sort, now.then(move))


def _takes(now: Moment) -> Iterator[Row]:
    position, pile, seat = now.position, now.game.pile, now.position.seat
    rules, hand, opened = position.rules, now.game.hand(seat), position.has_opened(seat)
    setting = now.setting("draw", "opening", "going_out", banning="take meld layoff discard")
    for count in range(1, min(len(pile), 5) + 1) if rules["draw.pickup"] == "any_depth" else [1]:
        move, card = Move("take", count=count), pile[-count]
        rule, why = _verdict(now, move) or ("?", "")
        if rule == "" or rule.startswith(("draw.", "opening.", "forbid.", "melds.", "turn.dead_end", "going_out.")):
            given = {**setting, "seat": seat, "hand": hand, "pile": pile, "count": count}
            given["melds"] = melds_by_seat(position)
            why = f"The {card} may not be taken. {why}" if rule else f"The {card} may be taken."
            fits = any(kit.fitting(rules, meld, [card]) for meld in position.melds)
            alike = min(3, sum(held.rank == card.rank for held in hand))
            frozen = not rules.wild.isdisjoint(pile)
            sort = (not rule, count > 1, alike, fits, opened, frozen, card in rules.wild, len(hand) < 3)
            yield Row(rule or "draw.pickup", given, {"may_take": not rule}, why, sort, now.then(move))


def _table(now: Moment, outcome: Outcome) -> dict[str, Any]:
    """The cards as the hand ended."""
    rules, seats = now.position.rules, range(now.game.players)
    table: dict[str, Any] = {"hands": [now.game.hand(seat) for seat in seats]}
    table |= {"melds": melds_by_seat(now.position)} if rules.melds_shown else {}
    if rules.knock_at:
        shown = outcome.shown[outcome.knocker] if outcome.knocker is not None and outcome.shown else None
        table |= {"knocker": outcome.knocker, "shown": [meld.written for meld in shown.melds] if shown else []}
    return table


def _score(now: Moment, outcome: Outcome) -> Row:
    rules, knocked = now.position.rules, outcome.ending == "knock"
    entries = [f"{entry.rule}." for entry in rules.match.score if "match" not in entry.occasions]
    given = now.setting(*entries, "knock.winner", "knock.layoffs", "deadwood", "match.pot_winner")
    given |= {"pot": (now.start.counters or {})["match.ante"][0]} if rules["match.ante"] else {}
    given |= {"ending": outcome.ending, "won_by": [] if knocked else outcome.winners, **_table(now, outcome)}
    answer: dict[str, Any] = {"scores": outcome.scores}
    deadwood = [way and way.points for way in outcome.shown]
    answer |= {"deadwood": deadwood} if rules.knock_at else {}
    lines = [line for line in outcome.lines if line.points]
    others = [points for seat, points in enumerate(deadwood) if seat != outcome.knocker and points is not None]
    margin = others and outcome.knocker is not None and near(min(others), deadwood[outcome.knocker] or 0)
    laid_off = min(2, sum(len(way.laid_off) for way in outcome.shown if way))
    laid = {(card.wild, card.low) for meld in now.position.melds for card in meld.cards}
    sort = (outcome.ending, frozenset(line.rule for line in lines), margin or 0, laid_off, frozenset(laid))
    rule = lines[-1].rule if lines else "knock.winner" if knocked else "stock.then" if outcome.void else "turn.order"
    rule = f"endings.{outcome.ending}" if outcome.ending in now.game.variant.entries("endings") and not lines else rule
    reason = _sheet(now.game.variant, lines) or "Nobody scores."
    return Row(rule, given, answer, reason, sort, now.script)


def _match(now: Moment, outcome: Outcome) -> Row:
    game, start, match = now.game, now.start, now.position.rules.match
    paths = ["match", *[f"{entry.rule}." for entry in match.score if "match" in entry.occasions]]
    given = now.setting(*paths) | {"round": start.round, "totals": start.totals, "hands_won": start.hands_won}
    given |= {name: counts for name, counts in (start.counters or {}).items() if name.startswith("match.")}
    given |= {"ending": outcome.ending, "won_by": outcome.winners, "scores": outcome.scores}
    if match.words_in(*paths) & {"hand", "melds", "deadwood", "knocker", "cards_in_hand", "points_in_hand", "table"}:
        given |= _table(now, outcome)
    came_back = sorted(_came_back(now))
    given |= {"bought_back": came_back} if match.fixed["match.buy_back"] else {}
    out = [seat for seat in range(game.players) if seat not in now.position.still_in]
    answer = {"over": game.match_over, "winners": game.winners or [], "final": game.totals}
    answer |= {} if match.never("match.eliminated") else {"out": out}
    best = max(total + score for total, score in zip(start.totals, outcome.scores, strict=True))
    by = "rounds" if match.rounds else "target" if match.target else "eliminated" if "out" in answer else "ends_when"
    won = f"Seat {' and seat '.join(map(str, game.winners))} won" if game.winners else "The match goes on"
    reason = f"{won}. {_sheet(game.variant, outcome.match_lines) or english.sentence(game.variant, f'match.{by}')}"
    border = near(start.round, match.rounds, 0) if match.rounds else near(best, match.target or best)
    bonuses = frozenset(line.rule for line in outcome.match_lines if line.points)
    upset = bool(game.winners and {outcome.knocker, *outcome.winners} - {None, *game.winners})
    sort = (len(game.winners or ()), border, bonuses, len(out), upset, len(set(game.totals)) == 1, bool(came_back))
    return Row(f"match.{by}", given, answer, reason, sort, now.script)


def _came_back(now: Moment) -> Iterator[int]:
    before, after = ((it.counters or {}).get("match.buy_back", ()) for it in (now.start, kit.resume(now.game)))
    return (seat for seat, (old, new) in enumerate(zip(before, after, strict=True)) if new > old)


def _sheet(variant: Variant, lines: tuple[Line, ...] | list[Line]) -> str:
    sums: dict[tuple[int, str], int] = {}
    for line in lines:
        sums[line.seat, line.rule] = sums.get((line.seat, line.rule), 0) + line.points
    whose = "The side of seat" if features.of(variant).has("partners") else "Seat"
    return spaced(
        f"{whose} {seat} gets {points} for {english.label(variant, rule).lower()}."
        for (seat, rule), points in sums.items()
        if points
    )
