"""A static site of rulebooks. Every link is relative and names its file, so it also works from a folder."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from conformance import vectors
from conformance.files import write_atomically
from rummy_dsl import Variant, printer
from rummy_dsl.english.outline import Outline
from rummy_dsl.english.words import flattened
from rummy_dsl.errors import RummyError
from rummy_dsl.model.about import FAMILIES
from rummy_tools.rulebook import compose, overview, render
from rummy_tools.rulebook.document import Logo
from rummy_tools.rulebook.edition import edition, logo_of
from rummy_tools.rulebook.score_pad import score_pad

# Marks a folder as ours to write over. It also tells GitHub Pages to serve the files as they are.
MARKER = ".nojekyll"
_SIGNATURE = "Written by `rummy site`.\n"
STUDIO = "studio"
_SCREENS = {"Play": "play", "Change these rules": "rules"}


class Listing(NamedTuple):
    folder: str
    title: str
    subtitle: str
    files: dict[str, str]
    facts: dict[str, str]
    family: str


def may_write_to(folder: Path) -> bool:
    """Whether a folder is new, empty, or an earlier site."""
    try:
        marker = folder / MARKER
        return not any(folder.iterdir()) or (marker.is_file() and marker.read_bytes() == _SIGNATURE.encode())
    except FileNotFoundError:
        return True
    except OSError as error:
        raise RummyError(f"Cannot write a site to {folder}: {error.strerror}.") from error


def source_path(variant: Variant, folder: Path) -> Path:
    """Where the site in a folder keeps a variant's rules."""
    return folder / _slug(variant) / f"{_slug(variant)}.rummy"


def _slug(variant: Variant) -> str:
    return re.sub(r"[^\w-]+", "-", variant.name.lower())


def write_site(
    variants: Sequence[Variant],
    folder: Path,
    title: str,
    paper: str,
    suites: bool,
    advance: Callable[[int], None],
    homes: Mapping[Variant, Path] | None = None,
    in_studio: Mapping[Variant, str] | None = None,
) -> None:
    """`homes` are the folders of the variants' files, where their logos lie.

    If the site is to have a studio, in the folder `STUDIO`, then `in_studio` gives each game's id there.
    """
    homes, in_studio = homes or {}, in_studio or {}
    logos = [logo_of(variant, homes.get(variant)) for variant in variants]  # Before anything is written.
    slugs = [_slug(variant) for variant in variants]
    for slug in slugs:
        if slugs.count(slug) > 1:
            raise RummyError(f"Two of the variants would share the folder {slug}. Rename one of their files.")
    if in_studio and STUDIO in slugs:
        raise RummyError(f"A variant would share the folder {STUDIO} with the studio. Rename its file.")
    write_atomically(folder / MARKER, _SIGNATURE)
    games = []
    for variant, slug, logo in zip(variants, slugs, logos, strict=True):
        games.append(_write_game(variant, folder / slug, paper, suites, logo, in_studio.get(variant)))
        advance(1)
    order = [*FAMILIES.values(), "Other games"]
    games.sort(key=lambda game: order.index(game.family))
    write_atomically(
        folder / "index.html",
        render.templates().get_template("index.html.j2").render(title=flattened(title), games=games),
    )


def _write_game(variant: Variant, folder: Path, paper: str, suite: bool, logo: Logo | None, id: str | None) -> Listing:
    book, summary, pad = (
        edition(make(variant), variant, logo) for make in (compose.rulebook, compose.summary, score_pad)
    )
    back = {"All games": "../index.html", "Rulebook": "index.html"}
    files: dict[str, tuple[str, str | bytes]] = {
        "Summary": ("summary.html", render.html(summary, back)),
        "Score pad": ("score-pad.html", render.html(pad, back)),
    }
    if importlib.util.find_spec("typst"):
        files["PDF"] = ("rulebook.pdf", render.pdf(book, paper))
    source, download = printer.dsl(variant), source_path(variant, folder.parent).name
    write_atomically(folder / download, source)
    page = render.templates().get_template("source.html.j2")
    files["Source"] = ("source.html", page.render(book=book, source=source, links=back | {"Download": quote(download)}))
    if suite:
        files["Suite"] = _suite(variant)
        files["Vectors"] = ("vectors.zip", vectors.zipped(variant))
    for name, content in files.values():
        write_atomically(folder / name, content)
    links = {label: f"../{STUDIO}/index.html#/{screen}/{quote(id)}" for label, screen in _SCREENS.items() if id}
    links |= {label: quote(name) for label, (name, _) in files.items()}
    write_atomically(folder / "index.html", render.html(book, {"All games": "../index.html", **links}))
    return Listing(
        quote(folder.name),
        book.title,
        book.lead or book.subtitle,
        links,
        overview.facts(Outline(variant)),
        FAMILIES.get(variant.family or "", "Other games"),
    )


def _suite(variant: Variant) -> tuple[str, str]:
    from conformance import suite_file, suites

    return suite_file.FILE_NAME, suite_file.dumps(suites.current(variant, jobs=None))
