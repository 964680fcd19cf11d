"""The `words` and `book` sections, which change only the English. Engines and digests never hear of them."""

from __future__ import annotations

import re

# Each thing that a game's players may have their own word for, with what it is.
WORDS = {
    "meld": "A meld, and to lay one: `spread`.",
    "set": "A set: `book`.",
    "run": "A run: `sequence`.",
    "lay_off": "To lay off: `hit`.",
    "open": "To lay the first melds: `go down`.",
    "go_out": "To go out: `close`.",
    "buy": "To buy a discard: `steal`.",
    "drop_out": "To drop out: `pack`.",
    "contract": "A contract: `phase`.",
    "deadwood": "Deadwood: `count`.",
    "stock": "The stock: `pool`.",
    "discard_pile": "The discard pile: `pack`.",
    "upcard": "The upcard: `knock card`.",
    "indicator": "The indicator: `cut card`.",
    "card": "A card: `bone`. With `pack.faces: tiles` it is a tile already.",
    "wild_card": "A wild card: `okey`.",
    "joker": "A joker: `jolly`.",
    "side": "A partnership: `team`.",
    "hand": "The play of one deal: `round`. The cards that a player holds are still a hand.",
    "match": "The match: `game`.",
    "to_buy": "What a player calls out to buy: `May I?`",
    "to_call": "What a player calls out on a discard that fits a meld: `Rummy!`",
}
CALLS = ("to_buy", "to_call")
LONGEST_WORD = 40

# The parts of `book` that hold notes, each with where they are printed.
CHAPTERS = {
    "aim": "The aim",
    "cards": "Players and cards",
    "deal": "The deal",
    "melds": "Melds",
    "turn": "Your turn",
    "ending": "Ending the hand",
    "stock": "When the stock runs out",
    "scoring": "Scoring",
    "winning": "Winning the match",
    "mistakes": "Mistakes at the table",
    "disputes": "Settling disputes",
    "tips": "Tips",
    "other_ways": "Other ways to play",
}
# The parts whose keys are rule ids.
BY_RULE = {
    "say": "Sentences for rules of any kind. One lapses in a game that changes its rule.",
    "names": "What rules are called in headings and on score sheets.",
}
PLACEHOLDER = re.compile(r"\{([\w. -]+)\}")
"""Where a text prints a value. It takes in spaces and hyphens, so that `check` can find a name that is misspelt."""
SEE = re.compile(r" ?\{see ([\w.]+)\}")
"""In a note: a pointer to the rule that it rests on."""
