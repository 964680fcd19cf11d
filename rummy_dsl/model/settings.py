"""Every setting, declared once. The checker, warnings, rulebooks, reference pages, schema and mutants read this."""

from __future__ import annotations

from typing import Any

from rummy_dsl import limits
from rummy_dsl.model.declaring import Setting as Setting
from rummy_dsl.model.declaring import Topic, choice, fixed, later
from rummy_dsl.model.verbs import PLAYER_VERBS
from rummy_dsl.model.vocabulary import (
    CONTRACT,
    DEAL,
    END,
    GAME,
    KIND,
    NUMBER,
    PLAY,
    PLAYER,
    PLAYERS,
    RANGE,
    TEXT,
    TRUTH,
)  # fmt: skip

LANGUAGE = 1
WORDS, GROUP = "words", "group"  # Choices joined by `or`; and cards, melds or players.
MOVER, MOVING = ("player",), ("player", "move")

# A game's digest goes through these in order, so those that have been released keep their order.
# fmt: off
_PLAIN = (
    Setting("players", RANGE, "2 to 4", Topic.PACK, "How many may play.", GAME,
            least=2, most=limits.PLAYERS, essential=True),
    later(Setting("even_table", TRUTH, "no", Topic.PACK, "Only an even number may play.", GAME)),
    Setting("sides", NUMBER, "no", Topic.PACK, "How many partnerships; partners sit apart, in alternate seats.", GAME,
            may_be_off=True, least=2, brings="partners", governs="meld layoff going_out knock stock match"),

    Setting("pack.decks", NUMBER, "1", Topic.PACK, "How many 52-card decks are shuffled together.",
            least=1, most=limits.DECKS, essential=True),
    Setting("pack.jokers", NUMBER, "0", Topic.PACK, "How many jokers are added: a number, or `2 per deck`.",
            least=0, most=limits.JOKERS, brings="jokers"),
    later(Setting("pack.ranks", KIND, "aces to kings", Topic.PACK,
                  "The ranks in each suit. Where some are left out, those on either side are neighbours in a run.",
                  GAME, governs="deal meld layoff knock")),
    later(Setting("pack.suits", NUMBER, "4", Topic.PACK, "How many suits: clubs, diamonds, hearts, spades and stars.",
                  GAME, least=1, most=5, governs="deal meld layoff knock")),
    later(Setting("pack.false_jokers", NUMBER, "0", Topic.PACK, "How many false jokers are added.",
                  least=0, most=limits.JOKERS, brings="false_jokers")),
    later(Setting("pack.skips", NUMBER, "0", Topic.PACK, "How many skip cards are added. They are never melded.",
                  least=0, most=limits.JOKERS)),
    later(choice("pack.faces", "french spanish numbers tiles", Topic.PACK,
                 "What the cards look like, and so what they are called. It has no effect on play.", GAME,
                 unconditional=True)),
    later(Setting("pack.suit_names", TEXT, '""', Topic.PACK, "Your own names for the suits, parted by commas.", GAME)),
    later(Setting("pack.rank_names", TEXT, '""', Topic.PACK, "Your own names for the ranks, lowest first.", GAME)),

    Setting("cards.value", NUMBER, "by card { aces to nines: card.rank, tens to kings: 10, jokers: 15 }", Topic.VALUES,
            "What a card counts.", DEAL, ("card",), least=0, most=limits.NUMBER, essential=True),
    Setting("cards.wild", KIND, "none", Topic.WILDS, "Which cards may stand for any other in a meld.", DEAL,
            brings="wilds"),
    choice("cards.wild_counts_as", "card_replaced itself", Topic.WILDS, "Whose value a wild has in a meld.",
           needs="wilds", governs="meld going_out stock"),
    Setting("cards.laid_aside", KIND, "none", Topic.LAID_ASIDE,
            "Cards that are put face up at once, and replaced from the stock.", brings="laid_aside"),
    later(Setting("cards.held_back", NUMBER, "0", Topic.LAID_ASIDE,
                  "How many of them a player may keep in hand, to lay aside later.", PLAY, MOVER,
                  least=0, needs="laid_aside", brings="holding_back", governs="deal draw aside discard")),
    later(Setting("cards.false_jokers_play_as", KIND, "none", Topic.WILDS,
                  "The card that a false joker is, as a natural.", DEAL, needs="false_jokers")),

    Setting("deal.hand_size", NUMBER, "7", Topic.DEAL, "How many cards each player is dealt.",
            least=1, most=limits.HAND_SIZE, essential=True),
    choice("deal.extra_card", {"no_one": "even_deal", "first_player": "", "the_dealer": ""}, Topic.DEAL,
           "Who is dealt one more card, and starts the hand without drawing."),
    Setting("deal.indicator", TRUTH, "no", Topic.DEAL,
            "A card is turned up after the deal, and kept out of play. It can decide which cards are wild.",
            brings="indicator"),
    choice("deal.upcard", {"turned": "upcard plain_upcard", "offered": "upcard asking offer", "none": ""}, Topic.DEAL,
           "Whether a card starts the discard pile, and is first offered to each player in turn.",
           governs="deal draw take pass"),
    Setting("deal.cover_upcard", KIND, "none", Topic.DEAL,
            "While the upcard is one of these, another is turned onto it.", DEAL, needs="upcard"),
    later(Setting("deal.turned_back", KIND, "none", Topic.DEAL,
                  "An indicator or an upcard that is one of these goes under the stock, and another is turned.",
                  needs="upcard or indicator")),
    Setting("deal.next_dealer", PLAYER, "left_of(dealer)", Topic.DEALER,
            "Who deals the next hand; `nobody` keeps the dealer.", END),

    later(choice("turn.draw", {
        "first": "drawing draw_first",
        "until_laying": "drawing",
        "optional": "drawing lay_first",
        "any_time": "drawing lay_first",
        "instead_of_laying": "drawing lay_first",
        "last": "drawing lay_first",
        "never": "lay_first",
    }, Topic.TURN, "Where in a turn the draw or the take comes, and whether it may be left out.",
        governs="draw take pass meld discard")),
    later(choice("turn.discard", {"always": "discarding", "optional": "discarding passing_on", "never": "passing_on"},
                 Topic.TURN, "Whether a turn ends with a discard. Without one, it ends with `pass`.",
                 governs="discard pass")),
    later(choice("turn.passes_to", "left right", Topic.TURN,
                 "Which way play goes round. It changes only the words: `left_of` is always the next to play.", GAME)),

    Setting("draw.cards", NUMBER, "1", Topic.DRAWING, "How many cards a draw from the stock gives.", PLAY, MOVER,
            least=1, most=limits.HAND_SIZE, needs="drawing", governs="draw", essential=True),
    choice("draw.pickup", {
        "top": "taking single_take",
        "any_depth": "taking single_take deep digging",
        "whole_pile": "taking deep whole_pile",
        "none": "",
    }, Topic.DRAWING, "What may be taken from the discard pile.", essential=True),
    Setting("draw.pile_cards", NUMBER, "no", Topic.DRAWING,
            "How deep a player may dig, or how much of a whole pile they get.",
            may_be_off=True, least=1, needs="taking, deep"),
    choice("draw.must_play", {
        "after_deep_pickup": "duty_if_deep duty_at_once free_if_single",
        "always": "duty_always duty_at_once",
        "never": "free_always",
        "this_turn": "duty_always",
    }, Topic.DRAWING, "When the card taken must be laid in the next move; or that it must be before the turn ends. "
           "A whole pile is a deep pickup.", PLAY, MOVER,
           needs="taking, deep or duty", governs="take meld layoff discard", essential=True),
    Setting("draw.naturals_needed", NUMBER, "0", Topic.TAKING,
            "How many naturals of its rank, from the hand, must go down with a card that must be played.", PLAY, MOVER,
            least=0, needs="duty", brings="pickup_naturals", governs="take meld layoff"),
    Setting("draw.cannot_take", KIND, "none", Topic.TAKING, "Cards that cannot be taken or bought from the pile.",
            PLAY, MOVER, needs="taking or buying", governs="take buy"),
    Setting("draw.also_draw", NUMBER, "0", Topic.DRAWING, "How many cards from the stock come with a take.",
            least=0, most=limits.HAND_SIZE, needs="taking"),
    Setting("draw.may_throw_back", TRUTH, "no", Topic.DISCARDING,
            "The card just taken may be discarded again. A last card always may.", PLAY, MOVING,
            needs="taking, discarding", governs="discard knock", essential=True),
    later(Setting("draw.top_card_alone", TRUTH, "no", Topic.TAKING,
                  "When the move that lays the pile's top card needs no naturals, and leaves the rest of the pile.",
                  PLAY, MOVING, needs="whole_pile or pickup_naturals, duty_at_once or pickup_naturals",
                  governs="take meld layoff")),
    later(Setting("draw.replace_laid_aside", TRUTH, "no", Topic.LAID_ASIDE,
                  "Cards that come from the pile and are laid aside are replaced from the stock too.",
                  needs="laid_aside, taking", brings="replacing", governs="take meld layoff")),

    Setting("buy.allowed", TRUTH, "no", Topic.BUYING,
            "A discard that the next player declines may be bought out of turn.", brings="buying"),
    Setting("buy.penalty_cards", NUMBER, "1", Topic.BUYING, "How many cards from the stock come with a buy.",
            least=0, most=limits.HAND_SIZE, governs="buy", essential=True),
    Setting("buy.per_hand", NUMBER, "no", Topic.BUYING, "The most buys that a player may make in a hand.",
            may_be_off=True, least=0, governs="buy"),
    Setting("buy.offer_next_card", TRUTH, "no", Topic.BUYING,
            "After a buy, the card beneath is offered in the same way."),

    later(Setting("call.allowed", TRUTH, "no", Topic.CALLING,
                  "Another player may call a discard that fits a meld, and lay it off.", brings="calling")),
    later(Setting("call.gives_card", TRUTH, "no", Topic.CALLING, "The caller then hands the discarder a card.",
                  brings="giving")),

    later(Setting("skip.cards", KIND, "none", Topic.SKIPPING,
                  "Cards whose discard makes a player lose a turn. As the upcard, one skips the first player.",
                  brings="skipping")),
    later(choice("skip.who", {"next_player": "", "any_player": "aimed_skips"}, Topic.SKIPPING,
                 "Who loses the turn: the next player, or the one whom the discarder names.")),

    choice("melds.shown", {"during_play": "laying", "at_showdown": ""}, Topic.LAYING,
           "Whether melds go on the table, or stay in the hand."),
    Setting("melds.set_size", RANGE, "3 to 4", Topic.SETS, "How many cards make a set.",
            may_be_off=True, least=2, brings="sets", essential=True),
    Setting("melds.run_size", RANGE, "3 or more", Topic.RUNS,
            "How many cards make a run: at most 13, unless it says `to 14`.",
            may_be_off=True, least=2, brings="runs", essential=True),
    choice("melds.ace", {"low": "", "high": "", "high_or_low": "ace_at_both_ends", "round_the_corner": ""}, Topic.RUNS,
           "Where an ace may stand in a run.", needs="runs or own_runs", essential=True),
    later(choice("melds.run_suits", "same any", Topic.RUNS, "Whether a run keeps to one suit.", needs="runs")),
    Setting("melds.repeat_suits", TRUTH, "no", Topic.SETS, "A set may hold two cards of one suit.",
            needs="sets, twins or long_wild_sets", brings="repeated_suits"),
    Setting("melds.sets_per_rank", NUMBER, "no", Topic.LAYING,
            "The most sets of one rank that a side may have on the table.", may_be_off=True, least=1, needs="sets"),
    later(Setting("melds.closes_at", NUMBER, "no", Topic.LAYING,
                  "A set of so many cards is closed, and no longer counts towards `melds.sets_per_rank`.",
                  may_be_off=True, least=2, needs="sets", governs="meld layoff take")),
    Setting("melds.per_turn", NUMBER, "no", Topic.LAYING, "The most new melds that a player may lay in a turn.",
            may_be_off=True, least=1),
    Setting("melds.naturals", RANGE, "1 or more", Topic.WILDS_IN_MELDS, "How many natural cards a meld holds.",
            least=0, needs="wilds or naturals_limited"),
    Setting("melds.wilds", RANGE, "0 or more", Topic.WILDS_IN_MELDS,
            "How many wilds a meld may hold, as in `naturals or fewer`.", gives=("naturals",),
            needs="wilds or wilds_demanded"),
    choice("melds.wild_limits", "always when_laid", Topic.WILDS_IN_MELDS,
           "Whether `naturals` and `wilds` still bind after lay-offs.",
           needs="layoffs or showdown_layoffs, wilds or naturals_limited", governs="layoff knock"),
    Setting("melds.wild_may_be_natural", TRUTH, "yes", Topic.WILDS_IN_MELDS,
            "A wild card may stand for itself, as a natural.", needs="wilds", brings="natural_wilds"),
    choice("melds.swap_wilds", {
        "never": "",
        "from_runs": "run_swaps",
        "from_sets": "set_swaps",
        "from_any_meld": "run_swaps set_swaps",
    }, Topic.SWAPPING, "Where a wild on the table may be exchanged for the card that it stands for.",
           needs="layoffs, wilds"),
    choice("melds.freed_wild", "must_be_played may_be_kept", Topic.SWAPPING,
           "Whether a swapped wild must be laid again that turn.",
           needs="swapping", governs="swap discard", essential=True),
    later(choice("melds.laid_wilds", "stay slide", Topic.WILDS_IN_MELDS,
                 "Whether a wild in a run on the table moves to make room for a lay-off.",
                 needs="layoffs, wilds, runs", governs="layoff")),
    choice("melds.layoff_on", {"any_meld": "layoffs", "own_side": "layoffs open_first", "no_meld": ""}, Topic.LAYOFFS,
           "Which melds on the table a player may add to.",
           needs="laying, play_after_melding", governs="layoff swap", essential=True),
    later(Setting("melds.rearrange", TRUTH, "no", Topic.REARRANGING,
                  "A player may regroup the melds that they could add to, so as to lay cards.", brings="rearranging")),
    later(Setting("melds.face_down", TRUTH, "no", Topic.LAYING, "Which new melds are laid unseen by the others.",
                  PLAY, ("player", "meld"))),

    Setting("opening.points", NUMBER, "0", Topic.OPENING, "The least that a side's first melds must be worth.",
            PLAY, MOVER, least=0, brings="minimum opening open_first", governs="meld layoff swap"),
    Setting("opening.contract", CONTRACT, "no", Topic.OPENING, "The melds that a side must lay first, all in one move.",
            PLAY, MOVER, may_be_off=True, brings="contract opening open_first", governs="meld layoff swap"),
    later(Setting("opening.or_else", CONTRACT, "no", Topic.OPENING,
                  "Melds that open in place of the points and the contract. The two ways are never mixed.",
                  PLAY, MOVER, may_be_off=True, needs="minimum or contract")),
    choice("opening.cards_left", {
        "any_number": "",
        "one_at_most": "opening open_first whole_hand spare_card",
        "none": "opening open_first whole_hand",
    }, Topic.FIRST_MELDS, "How many cards the first melds may leave in hand.",
           PLAY, MOVER),
    Setting("opening.touching_runs", TRUTH, "yes", Topic.FIRST_MELDS,
            "One of the first runs may start just above another of its suit.", needs="runs"),
    Setting("opening.only_if", TRUTH, "yes", Topic.FIRST_MELDS, "A further condition on the first melds.",
            PLAY, MOVING),
    Setting("opening.points_waived", TRUTH, "no", Topic.OPENING, "When `opening.points` need not be met.",
            PLAY, MOVING, needs="minimum"),
    later(Setting("opening.taken_card_counts", TRUTH, "yes", Topic.OPENING,
                  "A card from the pile that must be played helps to meet the conditions on opening.",
                  needs="opening, duty", governs="take meld")),
    Setting("opening.more_melds", TRUTH, "yes", Topic.AFTER_OPENING,
            "Melds may be laid beyond the contract, then or later."),
    choice("opening.layoffs", {"at_once": "", "from_next_turn": "open_first"}, Topic.AFTER_OPENING,
           "How soon after opening a player may lay off and swap.", needs="layoffs", governs="layoff swap"),
    later(Setting("opening.swap_first", TRUTH, "no", Topic.AFTER_OPENING,
                  "A player may swap for a wild before opening.", needs="swapping, opening", governs="swap")),

    choice("going_out.last_card", {"any": "", "discarded": "", "floats": "floating", "laid": ""}, Topic.GOING_OUT,
           "How the last card may leave the hand. One who floats lays it, stays in, and must discard to go out. "
           "With `laid` it is the other way round.",
           essential=True),
    Setting("going_out.only_if", TRUTH, "yes", Topic.GOING_OUT,
            "What going out needs. Without it, no meld or lay-off may leave fewer than two cards.", PLAY, MOVER),
    later(choice("going_out.ask_partner", {"never": "", "may": "asking_partner", "must": "asking_partner"},
                 Topic.GOING_OUT, "Whether a player who can go out asks a partner first. The answer binds.",
                 needs="partners", governs="ask agree pass meld layoff discard")),

    Setting("knock.allowed", TRUTH, "no", Topic.KNOCKING, "A player may end the hand by knocking.", brings="knocking"),
    Setting("knock.called", TEXT, '"knock"', Topic.KNOCKING, "The players' verb for it, for the rulebook.", GAME),
    choice("knock.at", {"end_of_turn": "end_knock", "start_of_turn": "start_knock"}, Topic.KNOCKING,
           "Whether a knock replaces the discard, or the whole turn.", essential=True),
    Setting("knock.limit", NUMBER, "no", Topic.KNOCKING,
            "The most deadwood that a knocker may hold. At 0 every card must be melded.", PLAY, MOVER,
            may_be_off=True, least=0),
    later(Setting("knock.loose_cards", NUMBER, "no", Topic.KNOCKING, "The most unmelded cards that a knocker may hold.",
                  may_be_off=True, least=0, most=3)),
    later(choice("knock.if_wrong", {"refused": "", "drops_out": "wrong_knocks"}, Topic.KNOCKING,
                 "What comes of a knock with too much deadwood, or without the melds needed.",
                 needs="knock_limits", governs="knock last_player")),
    later(Setting("knock.challenges", TRUTH, "no", Topic.LAST_TURNS,
                  "Before the showdown, each opponent chooses whether to challenge.",
                  brings="challenges", governs="knock challenge pass")),
    choice("knock.without_discard", {"never": "", "if_all_melded": "melded_knock", "any_hand": "free_knock"},
           Topic.KNOCKING, "Whether a player may draw and knock with no discard.", needs="end_knock"),
    Setting("knock.layoffs", TRUTH, "no", Topic.SHOWDOWN, "The others may lay off on the knocker's melds.", END,
            needs="knocking", brings="showdown_layoffs"),
    Setting("knock.last_turns", TRUTH, "no", Topic.LAST_TURNS, "After a knock, everyone else has one more turn.",
            brings="last_turns"),
    Setting("knock.winner", PLAYERS, "knocker", Topic.WINNER, "Who wins a hand that ends in a knock.", END,
            essential=True),

    Setting("deadwood.melds_count", TRUTH, "yes", Topic.DEADWOOD,
            "Melds held in the hand are left out of its deadwood.", brings="deadwood", essential=True),
    Setting("deadwood.needs", CONTRACT, "no", Topic.DEADWOOD,
            "Melds count only in a hand that has these; so a knock needs them too.",
            may_be_off=True, needs="deadwood", brings="needed_melds"),
    Setting("deadwood.failing_that", CONTRACT, "no", Topic.DEADWOOD,
            "In a hand that lacks them, only these melds count.", may_be_off=True, needs="deadwood, needed_melds"),

    Setting("drop.allowed", TRUTH, "no", Topic.DROPPING, "A player may give up the hand instead of drawing.",
            brings="dropping"),

    Setting("stock.runs_out_at", NUMBER, "0", Topic.STOCK,
            "How many cards at the bottom of the stock are never drawn, unless from a new stock.",
            least=0, brings="reserve"),
    choice("stock.runs_out", {"when_turn_begins": "", "when_drawn_from": "", "when_nobody_plays": "blocking"},
           Topic.STOCK, "When an empty stock is noticed; or that play goes on until a whole round lays nothing."),
    later(choice("stock.short_draw", "if_last_card_kept if_any_card_kept never", Topic.STOCK,
                 "When a draw of several cards makes do with fewer, and does not end the hand.", needs="long_draws")),
    Setting("stock.refills", RANGE, "0", Topic.REFILLS,
            "How often in a hand the pile makes a new stock; `0 or more` is no limit.",
            least=0, needs="drawing, discarding"),
    choice("stock.refill", {"shuffled": "shuffling", "turned_over": ""}, Topic.REFILLS,
           "How the pile becomes the new stock.", needs="refills"),
    Setting("stock.keep_top", TRUTH, "no", Topic.REFILLS, "The top discard stays out of the new stock.",
            needs="refills"),
    Setting("stock.new_upcard", TRUTH, "yes", Topic.REFILLS,
            "When the whole pile makes the new stock, a card is turned from it.",
            needs="refills, whole_refill", added_later=True),
    choice("stock.then", {"stalemate": "stalemates", "score": "scored_stock"}, Topic.REFILLS,
           "With no refill left: the hand is void, or is scored as it stands.",
           governs="stock stalemate", essential=True),
    Setting("stock.winner", PLAYERS, "nobody", Topic.REFILLS,
            "Who wins a hand that is scored when the stock runs out.", PLAY, needs="scored_stock", governs="stock"),

    Setting("match.target", NUMBER, "no", Topic.MATCH,
            "The total that ends the match. If the best total is tied, play goes on.", GAME, may_be_off=True, least=1),
    Setting("match.rounds", NUMBER, "no", Topic.MATCH, "How many hands make a match, void ones aside.", GAME,
            may_be_off=True, least=1, most=limits.ROUNDS),
    Setting("match.ends_when", TRUTH, "no", Topic.MATCH,
            "Another condition that ends the match, tested after each hand.", END),
    Setting("match.eliminated", TRUTH, "no", Topic.MATCH, "When a player is out of the match. The last one left wins.",
            END, MOVER, brings="elimination"),
    choice("match.best_total", "highest lowest", Topic.MATCH, "Which total wins.", GAME, essential=True),
    Setting("match.winner", PLAYERS, "everyone", Topic.MATCH,
            "Who can win the match; among them, the best total does.", END),
    later(Setting("match.buy_back", NUMBER, "no", Topic.MATCH,
                  "How often a player who is out may come back, at the worst total still in.", GAME,
                  may_be_off=True, least=1, needs="elimination, three_sides",
                  brings="buying_back", governs="rebuy pass match")),
    later(Setting("match.columns", NUMBER, "1", Topic.MATCH,
                  "How many games to `match.target` are scored at once. Each win reaches one column further.", GAME,
                  least=1, most=6)),
    later(Setting("match.ante", NUMBER, "0", Topic.POT, "What each side pays into a pot for each hand.", GAME,
                  least=0, most=limits.NUMBER, brings="pot")),
    later(Setting("match.pot_winner", PLAYERS, "winners", Topic.POT,
                  "Who takes the pot after a hand. What is left at the end of the match is shared back.", END)),
)

# Rules that every variant has. A refusal or a case may name them, and the rulebook has a sentence for each.
_FIXED = (
    fixed("turn.order", Topic.TURN, "A turn is a draw or a take, then any melds and lay-offs, then a discard.",
          essential=True),
    fixed("turn.cards_held", Topic.DISCARDING, "Only cards in the hand can be played.",
          governs="meld layoff swap discard knock"),
    fixed("turn.dead_end", Topic.DEAD_ENDS, "A move is illegal if the turn could not then be finished."),
    fixed("deal.cards", Topic.DEAL, "A deal is the whole pack, and a shuffle is exactly the cards being shuffled.",
          governs="deal shuffle"),
    fixed("melds.shape", Topic.MELDS, "A meld is a set of one rank, or a run in one suit.", essential=True),
    fixed("melds.layoff", Topic.LAYOFFS, "Cards laid off must leave a meld that is still a meld.",
          needs="layoffs or showdown_layoffs"),
    fixed("going_out.empty_hand", Topic.GOING_OUT, "The hand ends when a player has no cards.", essential=True),
    fixed("deadwood.least", Topic.SHOWDOWN, "A hand is arranged, and laid off, so as to leave the least deadwood."),
)
# fmt: on


def _field(path: str, type: str, default: str | None, meaning: str, *when: Any, **more: Any) -> Setting:
    return Setting(path, type, default, Topic.ENTRIES, meaning, *when, **more)


def _conditions(section: str, what: str, moment: int, gives: tuple[str, ...]) -> tuple[Setting, ...]:
    return (
        _field(f"{section}.*.when", TRUTH, None, f"{what} only when this holds.", moment, gives),
        _field(f"{section}.*.unless", TRUTH, None, f"{what} except when this holds.", moment, gives),
    )


def _say(section: str) -> Setting:
    return _field(f"{section}.*.say", TEXT, None, "Your own sentence for it, in place of the kit's.", GAME)


# fmt: off
_ENTRIES = (
    _field("melds.require.*.only_if", TRUTH, None, "What every meld must satisfy.", DEAL, ("meld",), required=True),
    _say("melds.require"),

    choice("melds.kinds.*.ranks", "any same consecutive", Topic.ENTRIES, "How the ranks of its cards go together."),
    choice("melds.kinds.*.suits", "any same different", Topic.ENTRIES, "How their suits go together."),
    _field("melds.kinds.*.size", RANGE, None, "How many cards make one.", least=2, required=True),
    _field("melds.kinds.*.naturals", RANGE, None, "In place of `melds.naturals`. At 0 it is of wilds alone.", least=0),
    _field("melds.kinds.*.wilds", RANGE, None, "In place of `melds.wilds`.", least=0),
    _say("melds.kinds"),

    choice("deal.packets.*.dealt", "with_the_hands after_a_discard", Topic.ENTRIES,
           "When it is set aside: in the deal, or from the stock for a player who has just discarded.", GAME),
    choice("deal.packets.*.for", "each_player each_side", Topic.ENTRIES,
           "Who gets one. Of those dealt for the sides, each side's first claimant takes the next.", GAME),
    _field("deal.packets.*.cards", NUMBER, None, "How many cards it holds.", PLAY, MOVER,
           least=1, most=limits.HAND_SIZE, required=True),
    *_conditions("deal.packets", "After a discard, it is set aside", PLAY, MOVER),
    choice("deal.packets.*.joins", "when_hand_is_empty next_turn", Topic.ENTRIES, "When it joins a hand.", GAME),
    choice("deal.packets.*.seen_by", "no_one its_owner everyone", Topic.ENTRIES, "Who may look at it before.", GAME),
    _say("deal.packets"),

    _field("forbid.*.move", WORDS, None, "The moves that are banned.", GAME, choices=PLAYER_VERBS, required=True),
    *_conditions("forbid", "They are banned", PLAY, (*MOVING, "can_take")),
    _say("forbid"),

    _field("counters.*.starts_at", NUMBER, "0", "Each player's count at the start.", GAME),
    _field("counters.*.after", WORDS, None, "The moves that change it, or `hand`.", GAME,
           choices=(*PLAYER_VERBS, "hand"), required=True),
    _field("counters.*.whose", PLAYERS, None,
           "Whose count a move changes, if not the mover's. In the other fields, `player` is then that player.",
           PLAY, MOVING),
    _field("counters.*.add", NUMBER, None, "How much it grows.", END, MOVING),
    _field("counters.*.set", NUMBER, None, "What it becomes, in place of `add`.", END, MOVING),
    *_conditions("counters", "It changes", END, MOVING),
    choice("counters.*.lasts", "match hand", Topic.ENTRIES, "Whether it starts again with each deal.", GAME),
    _say("counters"),

    _field("endings.*.after", WORDS, None, "The moves after which it is tested.", GAME,
           choices=("deal", *PLAYER_VERBS), required=True),
    *_conditions("endings", "The hand ends", PLAY, MOVING),
    _field("endings.*.winner", PLAYERS, "nobody", "Who wins the hand.", PLAY, MOVING),
    _field("endings.*.void", TRUTH, "no", "The hand is void: nobody scores, and it is not a round.", GAME),
    _say("endings"),

    _field("score.*.on", WORDS, None, "The endings that it follows, or `match`. Left out: any but a void hand.", GAME),
    _field("score.*.to", PLAYERS, None, "Who scores.", END, required=True),
    _field("score.*.from", PLAYERS, None, "Who pays: each loses what they pay.", END, MOVER),
    _field("score.*.for_each", GROUP, None, "It is scored once for each of these cards, melds or players.",
           END, MOVER),
    _field("score.*.points", NUMBER, None, "How many points.", END, (*MOVER, "payer")),
    _field("score.*.multiply_by", NUMBER, None, "In place of `points`: what multiplies their score for the hand.",
           END, MOVER),
    later(_field("score.*.multiplied", TRUTH, "yes", "A `multiply_by` multiplies its points too.", GAME)),
    *_conditions("score", "It is scored", END, (*MOVER, "payer")),
    _say("score"),
)
# fmt: on

SETTINGS = {setting.path: setting for setting in _PLAIN}
FIXED_RULES = {rule.path: rule for rule in _FIXED}
RULES = FIXED_RULES | SETTINGS
FIELDS = {setting.path: setting for setting in _ENTRIES}
OPEN_SECTIONS = tuple(dict.fromkeys(path.split(".*.")[0] for path in FIELDS))
LATER_SECTIONS = ("melds.kinds", "deal.packets")  # Engines hear of these only where a game has an entry in them.

# An entry has just one of each pair, so a child that gives one drops its parent's other.
EITHER = {"score": ("points", "multiply_by"), "counters": ("add", "set")}

# Kept for later versions of the language, so that no file can come to depend on another meaning.
RESERVED = {"offers": "for other offers out of turn"}
