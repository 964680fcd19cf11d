"""The report for a terminal: the likeliest causes first, and the verdict last, where the eye lands."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator

from conformance.reports.story import counts, gaps, headline, story
from conformance.runner.report import Finding, Report
from conformance.text import number_of, printable

IN_FULL = 10  # Findings; any others get a line each.
_INDENT = 13
_COLOURS = {"conforms": "green", "partial": "yellow", "fails": "red"}

Paint = Callable[[str, str], str]
"""Text, given the name of a colour."""


def render(report: Report, rerun: Callable[[str], str], width: int = 100, paint: Paint = lambda text, _: text) -> str:
    """`rerun` gives the command that runs one case again."""
    paragraphs = [*findings(report, rerun, width, paint)]
    if report.stale:
        entries = [f"  line {entry.line}: {printable(str(entry), 200)}" for entry in report.stale]
        advice = "These known failures no longer fail, or name no case. Take them out of the file:"
        paragraphs.append([paint(advice, "red"), *entries])
    if missing := [_wrapped(gap, width, "  ", "    ") for gap in gaps(report)]:
        paragraphs.append([paint("Not checked", "yellow"), *missing])
    ending = [paint(headline(report), _COLOURS[report.verdict]), counts(report) + "."]
    rules = [finding.rule for finding in report.findings if finding.rule and not finding.known]
    if rules and not report.slip:
        ending.append(_wrapped("At fault: " + printable(", ".join(rules)), width, "", "  "))
        if len(rules) > 1:
            ending.append("If the engine plays another reading of the rules, `rummy diagnose` finds out which.")
    if report.stale:
        ending.append(paint(f"The known failures have {number_of(len(report.stale), 'stale line')}.", "red"))
    paragraphs.append(ending)
    return "\n\n".join("\n".join(lines) for lines in paragraphs)


def findings(report: Report, rerun: Callable[[str], str] | None, width: int, paint: Paint) -> Iterator[list[str]]:
    """The lines of each finding."""
    new = [finding for finding in report.findings if not finding.known]
    if report.slip:
        heading = paint("The engine's adapter needs mending before its rules can be checked", "red")
        yield [heading, _wrapped(report.slip, width, "   "), *_details(report.findings[0], rerun, width)]
        return
    for number, finding in enumerate(new[:IN_FULL], 1):
        heading = paint(f"{number}. {_title(finding)}", "red")
        yield [heading, _wrapped(printable(finding.sentence), width, "   "), *_details(finding, rerun, width)]
    if new[IN_FULL:]:
        yield [f"{number}. {_title(finding)}" for number, finding in enumerate(new[IN_FULL:], IN_FULL + 1)]
    if known := [f"  {_title(finding)}" for finding in report.findings if finding.known]:
        yield [paint("Known failures", "yellow"), *known]


def _title(finding: Finding) -> str:
    return f"{printable(finding.rule or 'Error')} ({number_of(len(finding.results), 'case')})"


def _details(finding: Finding, rerun: Callable[[str], str] | None, width: int) -> Iterator[str]:
    yield ""
    for label, text in [*story(finding.shown).lines(), *[("Note", finding.note)] * bool(finding.note)]:
        yield _wrapped(text, width, f"   {label}".ljust(_INDENT), " " * (_INDENT + 2))
    if rerun:
        yield "   Rerun".ljust(_INDENT) + printable(rerun(finding.shown.case.id))  # On one line, to be copied.


def _wrapped(text: str, width: int, first: str, rest: str | None = None) -> str:
    return textwrap.fill(
        text,
        max(width, 40),
        initial_indent=first,
        subsequent_indent=first if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
