"""Settings and sections in words, for the reference pages, `rummy explain` and editors."""

from __future__ import annotations

from rummy_dsl.checking.advice import SORTS
from rummy_dsl.checking.scope import KNOWN_FROM, WORKED_OUT
from rummy_dsl.model import book
from rummy_dsl.model.about import FACTS
from rummy_dsl.model.declaring import Topic
from rummy_dsl.model.settings import FIELDS, SETTINGS, WORDS, Setting
from rummy_dsl.model.vocabulary import CHOICE, ENDINGS, GAME, PLAYERS, TEXT, TRUTH, Word
from rummy_dsl.suggest import listed

SECTIONS = {
    "about": "What lists and readers are told of the game. It has no effect on play.",
    "pack": "The cards that are used.",
    "cards": "What cards count, and which are special.",
    "deal": "How a hand begins.",
    "turn": "The steps of a turn, and their order.",
    "draw": "Drawing from the stock, and taking from the discard pile.",
    "buy": "Buying a discard out of turn.",
    "call": "Calling a discard that fits a meld.",
    "skip": "Discards that make a player lose a turn.",
    "melds": "What a meld is, and what may be done with one.",
    "opening": "What a side's first melds must be.",
    "going_out": "How a player gets rid of the last card.",
    "knock": "Ending a hand by showing it.",
    "deadwood": "How a hand's unmelded cards are counted.",
    "drop": "Giving up a hand.",
    "stock": "What happens when the stock runs out.",
    "match": "How the match ends, and who wins it.",
    "melds.require": "Further conditions on every meld.",
    "melds.kinds": "Kinds of meld besides sets and runs.",
    "deal.packets": "Cards set aside that join a hand later: a foot, a pot or a talon.",
    "forbid": "Bans on moves.",
    "counters": "Numbers that each player carries through a hand or a match.",
    "endings": "Other ways for a hand to end.",
    "score": "Who scores what.",
    "terms": "Names of your own for values and conditions.",
    "say": "Your own sentences for settings and terms, in place of the kit's.",
    "notes": "Printed in the rulebook, and marked there as not enforced.",
    "words": "The players' own words for things, used in the rulebook, in play and in refusals.",
    "book": "Notes for the rulebook's chapters, and sentences and names for its rules. Engines are not sent them.",
}
SAMPLES = {
    "melds.require": "melds { require { no_wild_aces { only_if: meld.rank is not 1 or meld.wilds is 0 } } }",
    "melds.kinds": "melds { kinds { pair { ranks: same, size: 2 } } }",
    "deal.packets": "deal { packets { foot { cards: 7 } } }, pack { decks: 2 }",
    "about": "about { family: knock }",
    "forbid": "forbid { first_turn_meld { move: meld, when: turn is 1 } }",
    "counters": "counters { takes { after: take, add: 1, lasts: hand } }",
    "endings": "endings { long_hand { after: discard, when: turn is 20, void: yes } }",
    "score": "score { out_bonus { on: going_out, to: winner, points: 25 } }",
    "terms": "terms { far_behind(player): player.total < 0 }",
    "say": 'say { knock.limit: "Knock with {knock.limit} or less." }',
    "notes": 'notes { snacks: "The loser fetches the snacks." }',
    "words": 'words { meld: "spread", lay_off: "hit" }',
    "book": 'book { deal { cutting: "The youngest player cuts." } }',
}


def members(section: str) -> dict[str, Setting]:
    """A section's settings, or its entries' fields, by key. The section `` is the top of the file."""
    if section == "about":
        return {
            key: Setting(
                f"about.{key}",
                CHOICE if fact.choices else TEXT,
                None,
                Topic.ENTRIES,
                fact.meaning,
                GAME,
                choices=fact.choices,
            )
            for key, fact in FACTS.items()
        }
    if section in ("words", "book"):
        chapters = {key: f"Named notes for “{title}”." for key, title in book.CHAPTERS.items()}
        meanings = book.WORDS if section == "words" else chapters | book.BY_RULE
        return {key: Setting(f"{section}.{key}", TEXT, None, Topic.ENTRIES, meanings[key], GAME) for key in meanings}
    declared = (*SETTINGS.items(), *FIELDS.items())
    return {
        path.rpartition(".")[2]: each for path, each in declared if path.rpartition(".")[0] in (section, f"{section}.*")
    }


def takes(setting: Setting) -> str:
    if setting.type == WORDS:
        return f"one or more of {listed(setting.choices or (*ENDINGS, 'match'))}" + (
            "" if setting.choices else ", or your own endings"
        )
    if setting.choices:
        return listed(setting.choices)
    text = {TRUTH: "`yes`, `no` or a condition", PLAYERS: "a player or players"}.get(setting.type, SORTS[setting.type])
    if setting.least is not None:
        text += f" from {setting.least}" + (f" to {setting.most:,}" if setting.most else "")
    return text + (", or `no`" if setting.may_be_off else "")


def default_of(setting: Setting) -> str:
    return f"`{setting.default}`" if setting.default else "required" if setting.required else "left out"


def worked_out(setting: Setting) -> str:
    """When it is worked out and what it is given, which together settle the names that it may use."""
    if setting.type in (TEXT, WORDS):
        return WORKED_OUT[GAME]
    if setting.unconditional:
        return f"{WORKED_OUT[GAME]}, with no `if` or table"
    return WORKED_OUT[setting.moment] + (f", with {listed(setting.gives, 'and')}" if setting.gives else "")


def known(word: Word) -> str:
    when = [f"once {KNOWN_FROM[word.moment]}"] if word.moment in KNOWN_FROM else []
    return ", ".join([*when, f"with `{word.given}`"] if word.given else when) or "always"
