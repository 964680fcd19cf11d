"""How a rule is declared, and the topics that a rule can be about."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum
from typing import Any

from rummy_dsl.model.verbs import VERBS
from rummy_dsl.model.vocabulary import CHOICE, ENDINGS, ROUND


class Topic(Enum):
    """What a rule is about. A rulebook gives each topic one paragraph.

    Each has a title, the moves and endings that its rules govern, and the feature without which they are idle.
    """

    def __init__(self, title: str, governs: str, needs: str = "") -> None:
        self.title, self.governs, self.needs = title, governs, needs

    PACK = "Players and pack", "deal"
    WILDS = "Wild cards", "meld layoff swap knock"
    VALUES = "Card values", "meld knock going_out stock"
    DEAL = "The deal", "deal"
    LAID_ASIDE = "Cards laid aside", "deal draw take buy"
    DEALER = "The next dealer", "deal"
    TURN = "The turn", "draw discard"
    DRAWING = "Drawing", "take"
    TAKING = "What may be taken", "take"
    BUYING = "Buying", "buy pass", "buying"
    CALLING = "Calling a discard", "discard call give pass", "calling"
    SKIPPING = "Skipping a player", "deal discard skip", "skipping"
    LAYING = "Laying melds", "meld", "laying"
    LAYOFFS = "Laying off", "layoff"
    REARRANGING = "Regrouping the table", "rearrange", "rearranging"
    DISCARDING = "Discarding", "discard"
    DEAD_ENDS = "Dead ends", "take meld layoff swap"
    DROPPING = "Dropping out", "drop last_player", "dropping"
    MELDS = "Melds", "meld layoff knock"
    SETS = "Sets", "meld layoff knock"
    RUNS = "Runs", "meld layoff knock"
    WILDS_IN_MELDS = "Wild cards in melds", "meld layoff knock"
    OPENING = "Opening", "meld", "laying"
    FIRST_MELDS = "Limits on the first melds", "meld", "laying"
    AFTER_OPENING = "After opening", "meld", "laying"
    SWAPPING = "Swapping for a wild card", "swap"
    GOING_OUT = "Going out", "meld layoff discard going_out", "laying"
    DEADWOOD = "Deadwood", "knock", "counting"
    KNOCKING = "Knocking", "knock", "knocking"
    LAST_TURNS = "Last turns", "knock discard", "knocking"
    SHOWDOWN = "The showdown", "knock", "counting"
    WINNER = "Who wins a showdown", "knock", "knocking"
    STOCK = "The end of the stock", "draw discard stock stalemate"
    REFILLS = "When the stock runs out", "draw discard shuffle"
    MATCH = "The match", "match"
    POT = "The pot", "going_out knock stock match", "pot"
    ENTRIES = "A game's own entries", ""


@dataclass(frozen=True, eq=False)
class Setting:
    """A setting, a field of an entry, or a rule that every game has. Features are named in `features.FEATURES`."""

    path: str
    """Its rule id. In an open section, `*` stands for the entry's name, and the entry is the rule."""
    type: str
    default: str | None
    """As an author would write it. None: a field that may be left out, or a setting that must be given."""
    topic: Topic
    meaning: str
    moment: int = ROUND
    """When it is worked out, which settles the names that it may use."""
    gives: tuple[str, ...] = ()
    _: KW_ONLY
    choices: tuple[str, ...] = ()
    may_be_off: bool = False
    """It may be `no`."""
    least: int | None = None
    most: int | None = None
    required: bool = False
    unconditional: bool = False
    """A choice that is one plain word, because checks and sentences turn on it before there is a table."""
    needs: str = ""
    """The features without which it cannot matter, besides its topic's: `taking, deep or duty`."""
    brings: str | Mapping[str, str] = field(default_factory=dict)
    """The features that a game has unless this is `no`, `0` or `none`; or those that each choice brings."""
    governs: str = ""
    """The moves and endings whose legality or effect it bears on, if not its topic's."""
    essential: bool = False
    """A summary says it even at its default."""
    added_later: bool = False
    """It came after the protocol was fixed, so it is sent to engines only when it is not at its default."""

    @property
    def verbs(self) -> tuple[str, ...]:
        return tuple(word for word in (self.governs or self.topic.governs).split() if word in VERBS)

    @property
    def endings(self) -> tuple[str, ...]:
        """Of a hand; and `match`, for the end of the match."""
        return tuple(word for word in (self.governs or self.topic.governs).split() if word in (*ENDINGS, "match"))

    def brought_by(self, value: object) -> set[str]:
        """The features that one value brings, as `constants.evaluate` gives it. An unknown one may bring any."""
        if isinstance(self.brings, str):
            return set(self.brings.split()) if value else set()
        choices = [value] if isinstance(value, str) else self.brings
        return {feature for word in choices for feature in self.brings.get(word, "").split()}


def choice(path: str, words: str | Mapping[str, str], topic: Topic, meaning: str, *when: Any, **more: Any) -> Setting:
    """A choice among words, of which the first is the default. Each may come with the features that it brings."""
    brings = dict.fromkeys(words.split(), "") if isinstance(words, str) else words
    return Setting(path, CHOICE, next(iter(brings)), topic, meaning, *when, choices=(*brings,), brings=brings, **more)


def later(setting: Setting) -> Setting:
    """One that came after the first release. Its default is what the language did before."""
    return replace(setting, added_later=True)


def fixed(path: str, topic: Topic, meaning: str, **more: Any) -> Setting:
    """A rule that every game has, and no file can change."""
    return Setting(path, "", None, topic, meaning, **more)
