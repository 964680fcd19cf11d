"""`rummy book`: the rulebook, its one-page summary, or a score pad."""

from __future__ import annotations

from pathlib import Path

import click

from conformance.files import write_atomically
from rummy_dsl.inheriting.files import is_variant_name
from rummy_tools.cli.options import VARIANT, format_option, output_option
from rummy_tools.cli.variants import checked_variant
from rummy_tools.outputs import spare_variants
from rummy_tools.rulebook import compose, render
from rummy_tools.rulebook.edition import edition, logo_of
from rummy_tools.rulebook.score_pad import score_pad

_SUFFIXES = {".html": "html", ".htm": "html", ".md": "md", ".markdown": "md", ".pdf": "pdf"}

paper_option = click.option(
    "--paper", type=click.Choice(list(render.PAPERS), False), default="a4", help="For a PDF. The default is a4."
)


@click.command()
@click.argument("variant", type=VARIANT)
@output_option("FILE", "A .html, .md or .pdf file. Left out, it is printed.")
@format_option(["html", "md", "pdf"], "For when the file's name does not say.")
@click.option("--sheet", is_flag=True, help="A one-page summary, in place of the rulebook.")
@click.option("--score-pad", "pad", is_flag=True, help="A score sheet for this game, in place of the rulebook.")
@click.option("--players", type=int, metavar="N", help="How many a score pad is for. The default is the most.")
@click.option("--numbered/--no-numbered", default=None, help="Number the rules, as in a club's edition.")
@click.option("--large-print", "large", is_flag=True, help="Set it in 16-point type.")
@paper_option
def command(
    variant: str,
    output: Path | None,
    form: str | None,
    sheet: bool,
    pad: bool,
    players: int | None,
    numbered: bool | None,
    large: bool,
    paper: str,
) -> None:
    """Write the rulebook of VARIANT, as HTML, Markdown or PDF."""
    output = None if output == Path("-") else output
    if sheet and pad:
        raise click.UsageError("Give --sheet or --score-pad, not both: each is a file of its own.")
    if players is not None and not pad:
        raise click.UsageError("--players is for a score pad: add --score-pad.")
    if output and is_variant_name(output):
        raise click.UsageError(f"{output} is the name of a variant file. End the rulebook's in .html, .md or .pdf.")
    spare_variants(output)
    form = form or (_SUFFIXES.get(output.suffix.lower()) if output else "md")
    if form is None:
        raise click.UsageError(f"Cannot tell the format of {output}. End it in .html, .md or .pdf, or give --format.")
    if form == "pdf" and output is None:
        raise click.UsageError("A PDF needs a file: give -o FILE.pdf.")
    game = checked_variant(variant)
    if numbered and (sheet or pad):
        raise click.UsageError("Only a rulebook has numbered rules, so --numbered does not go with that option.")
    logo = logo_of(game, Path(variant).parent)  # First, since a book can take seconds to work out.
    book = compose.summary(game) if sheet else score_pad(game, players) if pad else compose.rulebook(game)
    book = edition(book, game, logo, numbered, large)
    made = render.pdf(book, paper) if form == "pdf" else render.html(book) if form == "html" else render.markdown(book)
    if output is None:
        click.echo(made.encode("utf-8") if isinstance(made, str) else made, nl=False)
    else:
        write_atomically(output, made)
        click.echo(f"Wrote {output}", err=True)
