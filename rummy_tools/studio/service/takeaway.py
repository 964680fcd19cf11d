"""Files to take away. Each holds the bytes that the command of the same job writes."""

from __future__ import annotations

from typing import Literal, TypedDict

from rummy_dsl import library
from rummy_dsl.errors import RummyError
from rummy_tools.playing import saving
from rummy_tools.rulebook import compose, render
from rummy_tools.rulebook.edition import edition
from rummy_tools.rulebook.score_pad import score_pad
from rummy_tools.studio.service import table
from rummy_tools.studio.service.documents import Source, variant_of
from rummy_tools.workbench.plan import SUFFIXES, stem_of

Page = Literal["rulebook", "summary", "score-pad"]


class File(TypedDict):
    name: str
    content: str
    """Base64 for a .zip, and otherwise the text itself."""


def book(source: Source, page: Page) -> File:
    """A club's logo is left out, since that is a file beside the rules."""
    variant = variant_of(source)
    made = {"rulebook": compose.rulebook, "summary": compose.summary, "score-pad": score_pad}[page](variant)
    return File(name=f"{stem_of(variant.title)}-{page}.html", content=render.html(edition(made, variant, logo=None)))


def variant_file(source: Source) -> File:
    """It is given even if it has a mistake, so that no work is lost."""
    if source["built_in"]:
        return File(name=f"{source['built_in']}.rummy", content=library.source(source["built_in"]))
    try:
        stem = stem_of(variant_of(source).title)
    except RummyError:
        stem = stem_of("")
    return File(name=stem + SUFFIXES[source["spelling"]], content=source["text"])


def saved_game(match: table.Match) -> File:
    sitting = table.sitting_of(match)
    return File(name=stem_of(sitting.variant.title) + saving.SUFFIX, content=saving.dumps(sitting))
