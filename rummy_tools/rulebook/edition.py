"""A club's edition of a book: its imprint, its logo, numbered rules and large print."""

from __future__ import annotations

import struct
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from rummy_dsl.english.words import flattened
from rummy_dsl.errors import RummyError
from rummy_dsl.variant import Variant
from rummy_tools.rulebook.document import Book, Entries, Item, Logo, Paragraph, Section, Span

LOGO_BYTES, LOGO_PIXELS = 2_000_000, 4_000
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"


def edition(book: Book, variant: Variant, logo: Logo | None, numbered: bool | None = None, large: bool = False) -> Book:
    """Unless told, a book is numbered if it is a club's."""
    if book.layout == "book" and ("club" in variant.about if numbered is None else numbered):
        book = with_numbers(book)
    return replace(book, logo=logo, large=large)


def imprint(variant: Variant) -> str:
    return " · ".join(flattened(variant.about[key]) for key in ("club", "edition", "date") if key in variant.about)


def logo_of(variant: Variant, folder: Path | None) -> Logo | None:
    """Raises `RummyError`, naming it, unless it is a PNG or a JPEG of modest size that lies within the folder."""
    if not (name := variant.about.get("logo", "")):
        return None

    def refused(why: str) -> RummyError:
        return RummyError(f"The logo “{flattened(name)}” {why}")

    try:
        path = folder and (folder / name.replace("\\", "/")).resolve()
        if not folder or not path or not path.is_relative_to(folder.resolve()):
            raise refused("is not in the variant’s own folder. Copy it there, and give just its name.")
        if not path.is_file():
            raise refused(f"is not a file in {folder.resolve()}.")
        with path.open("rb") as file:
            data = file.read(LOGO_BYTES + 1)
    except (OSError, RuntimeError) as error:
        raise refused(f"cannot be read: {getattr(error, 'strerror', error)}.") from error
    if len(data) > LOGO_BYTES:
        raise refused(f"is larger than {LOGO_BYTES // 10**6} MB. Save a smaller copy.")
    if (pixels := _pixels(data)) is None:
        raise refused("is not a whole PNG or JPEG picture. Save it as one.")
    if max(pixels) > LOGO_PIXELS:
        raise refused(f"is {pixels[0]:,} by {pixels[1]:,} pixels, and the limit is {LOGO_PIXELS:,} each way.")
    return Logo(flattened(name), "png" if data.startswith(_PNG) else "jpeg", data)


def _pixels(data: bytes) -> tuple[int, ...] | None:
    """The width and height in a picture's header, if it has a header and an end."""
    if data.startswith(_PNG) and data[12:16] == b"IHDR" and b"IEND" in data[33:]:
        return struct.unpack(">II", data[16:24])
    place = 2
    while data.startswith(_JPEG) and place + 9 < len(data) and data[place] == 0xFF:
        if data[place + 1] in (0xC0, 0xC1, 0xC2):  # The frame's header.
            return struct.unpack(">HH", data[place + 5 : place + 9])[::-1] if b"\xff\xd9" in data[place:] else None
        place += 2 + int.from_bytes(data[place + 2 : place + 4])
    return None


def _changed(section: Section, change: Callable[[Item, str], Item]) -> Section:
    """With `change` given each item, and the style of its list."""
    blocks = [
        replace(block, items=tuple(change(item, getattr(block, "style", "")) for item in block.items))
        if isinstance(block, Paragraph | Entries)
        else block
        for block in section.blocks
    ]
    return replace(section, blocks=tuple(blocks))


def with_numbers(book: Book) -> Book:
    """Each chapter of rules gets a number, and so does each rule in it. Pointers then cite them."""
    numbers: dict[str, str] = {}
    chapters = count(1)

    def numbered(section: Section) -> Section:
        chapter, rules = next(chapters), count(1)

        def number(item: Item, style: str) -> Item:
            if not item.text or style == "steps":
                return item
            numbers[item.anchor] = f"{chapter}.{next(rules)}"
            return replace(item, number=numbers[item.anchor])

        return replace(_changed(section, number), title=f"{chapter}. {section.title}")

    def cited(span: Span) -> Span:
        return Span(f"See rule {numbers[span.link]}.", span.link) if span.is_pointer and span.link in numbers else span

    sections = [numbered(each) if each.anchor.startswith("section-") else each for each in book.sections]
    sections = [_changed(each, lambda item, _: replace(item, text=tuple(map(cited, item.text)))) for each in sections]
    return replace(book, sections=tuple(sections))
