"""Where each rule stands in a rulebook. A rule that is not named here joins the fullest paragraph of its section."""

from __future__ import annotations

from typing import NamedTuple


class Chapter(NamedTuple):
    anchor: str
    title: str
    parts: tuple[str, ...]
    """Each is a `# heading`, a `<thing>` that `compose` supplies, or the rule ids of one paragraph.

    `forbid:VERB` stands for the bans whose first move is that one.
    """


CHAPTERS = (
    Chapter("cards", "Players and cards", (
        "players sides pack.decks pack.jokers",
        "<pack>",
        "cards.wild",
        "cards.value",
    )),
    Chapter("deal", "The deal", (
        "deal.cards deal.hand_size deal.extra_card deal.indicator deal.upcard deal.cover_upcard",
        "cards.laid_aside",
        "<players>",
        "<round>",
        "deal.next_dealer",
        "<counters>",
    )),
    Chapter("turn", "Your turn", (
        "turn.order",
        "# Drawing",
        "draw.cards draw.pickup draw.pile_cards draw.must_play draw.also_draw",
        "draw.naturals_needed",
        "draw.cannot_take forbid:take",
        "forbid:draw forbid:pass",
        "<pickup>",
        "# Buying",
        "buy.allowed buy.offer_next_card",
        "buy.penalty_cards buy.per_hand forbid:buy",
        "# {laying:Laying down cards}{no_laying:Holding your melds}",
        "melds.shown melds.per_turn melds.sets_per_rank forbid:meld",
        "melds.layoff melds.layoff_on forbid:layoff",
        "# Discarding",
        "turn.cards_held draw.may_throw_back forbid:discard",
        "turn.dead_end",
        "# Dropping out",
        "drop.allowed forbid:drop",
    )),
    Chapter("melds", "Melds", (
        "melds.shape",
        "melds.set_size melds.repeat_suits",
        "melds.run_size melds.ace",
        "melds.naturals melds.wilds melds.wild_limits melds.wild_may_be_natural cards.wild_counts_as",
        "<requirements>",
        "<melds>",
        "# {contract:The contract}{no_contract:Opening}",
        "opening.contract opening.points opening.points_waived",
        "opening.cards_left opening.only_if opening.touching_runs",
        "opening.more_melds opening.layoffs",
        "# Swapping for a wild card",
        "melds.swap_wilds melds.freed_wild forbid:swap",
    )),
    Chapter("ending", "Ending the hand", (
        "# Going out",
        "going_out.empty_hand going_out.last_card going_out.only_if",
        "# {deadwood:Deadwood}{no_deadwood:Counting a hand}",
        "deadwood.melds_count deadwood.needs deadwood.failing_that",
        "# When you may {knock}",
        "knock.allowed knock.called knock.at knock.limit knock.without_discard forbid:knock",
        "# {knocking:The showdown}",
        "knock.last_turns deadwood.least knock.layoffs",
        "knock.winner",
        "# Other endings",
        "<endings>",
    )),
    Chapter("stock", "When the stock runs out", (
        "stock.runs_out_at stock.runs_out",
        "stock.refills stock.keep_top stock.refill stock.new_upcard stock.then stock.winner",
    )),
    Chapter("scoring", "Scoring", ("<score>", "<hands>")),
    Chapter("winning", "Winning the match", (
        "match.rounds match.target match.ends_when match.eliminated match.best_total match.winner",
        "<bonuses>",
    )),
)  # fmt: skip

# A summary gives these, and besides them only what differs from plain rummy's defaults.
ESSENTIAL = frozenset(
    """cards.value deal.hand_size turn.order draw.cards draw.pickup draw.must_play draw.may_throw_back melds.shape
    melds.set_size melds.run_size melds.ace melds.layoff_on melds.freed_wild buy.penalty_cards going_out.empty_hand
    going_out.last_card deadwood.melds_count knock.at knock.winner stock.then match.best_total pack.decks
    players""".split()  # noqa: SIM905
)
