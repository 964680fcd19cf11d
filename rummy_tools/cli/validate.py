"""`rummy validate`: run a suite on an engine, and report."""

from __future__ import annotations

import importlib
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from conformance import suite_file
from conformance.files import write_atomically
from conformance.reports import terminal
from conformance.runner import selection
from conformance.runner.engine import EngineError, ProcessEngine, split_command
from conformance.runner.report import Report
from conformance.runner.transcript import Transcript
from conformance.runner.validation import validate
from conformance.sources import suite_for
from rummy_dsl.errors import RummyError
from rummy_tools.cli import INTERRUPTED, connecting
from rummy_tools.cli.options import (
    FILE,
)
from rummy_tools.outputs import check_is_new, spare_inputs, spare_variants
from rummy_tools.progress import progress


@click.command("validate")
@click.argument("source", metavar="VARIANT|DIR")
@connecting.engine_option
@connecting.as_option
@click.option("--rule", "rules", multiple=True, metavar="ID", help="Run only the cases of this rule or section.")
@click.option("--case", "ids", multiple=True, metavar="ID", help="Run only this case; * matches anything.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first failure or error.")
@click.option("--strict", is_flag=True, help="Exit 1 if anything was skipped or unchecked.")
@connecting.timeout_option
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 64), default=1, metavar="N", help="Run N engines at once. The default is 1."
)
@click.option("--known-failures", type=FILE, help="Cases that may fail. One that no longer does is an error.")
@click.option("--write-known-failures", type=FILE, help="List this run's failures in a new file.")
@click.option("--force", is_flag=True, help="Let --write-known-failures replace a file.")
@click.option("--json", "json_report", type=FILE, help="Write the report as JSON.")
@click.option("--junit", type=FILE, help="Write the report as JUnit XML.")
@click.option("--html", "html_report", type=FILE, help="Write the report as one web page.")
@click.option("--transcript", type=FILE, help="Write every request and reply.")
def command(
    source: str,
    engine: str,
    as_name: str | None,
    rules: tuple[str, ...],
    ids: tuple[str, ...],
    fail_fast: bool,
    strict: bool,
    timeout: float,
    jobs: int,
    known_failures: Path | None,
    write_known_failures: Path | None,
    force: bool,
    transcript: Path | None,
    **reports: Path | None,
) -> None:
    """Run the conformance suite on an engine.

    Give a variant, or a folder that `rummy generate` wrote. The exit status is 0 if nothing failed, 1 if the
    engine is at fault, and 2 if the suite could not be run.
    """
    words = split_command(engine)
    outputs = [transcript, *reports.values()]
    spare_variants(*outputs, write_known_failures)
    check_is_new(write_known_failures, force)
    spare_inputs([*outputs, write_known_failures], [source, Path(source, suite_file.FILE_NAME), *words])
    spare_inputs(outputs, [known_failures])
    known = selection.read_known(known_failures) if known_failures else []
    with progress("Preparing the suite", None):
        suite = suite_for(source, jobs=None)
    cases = selection.choose(suite.cases, rules, ids)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # A cancelled CI job leaves its report too.
    with ExitStack() as stack:
        wire = stack.enter_context(Transcript(transcript, numbered=jobs > 1)) if transcript else None
        advance = stack.enter_context(progress(suite.title, len(cases)))
        try:
            report = validate(
                suite,
                lambda: ProcessEngine(words, timeout, wire.writer() if wire else None),
                cases=cases,
                as_name=as_name,
                jobs=jobs,
                fail_fast=fail_fast,
                known=known,
                on_result=lambda result: advance(1),
            )
        except EngineError as error:
            raise RummyError(
                str(error) if error.kind == "start" else f"The engine did not get as far as `hello`. {error}"
            ) from error
    _tell(report, connecting.rerun(source, engine, as_name, timeout), reports)
    if write_known_failures and not report.stopped:
        groups = {each.rule or each.sentence: each.results for each in report.findings}
        write_atomically(write_known_failures, selection.known_text(groups))
    sys.exit(_status(report, strict))


def _tell(report: Report, rerun: Callable[[str], str], files: dict[str, Path | None]) -> None:
    """`files` are by the name of the module that renders each."""
    try:
        for module, path in files.items():
            if path:
                write_atomically(path, importlib.import_module(f"conformance.reports.{module}").render(report, rerun))
    finally:
        click.echo(terminal.render(report, rerun, connecting.width(), connecting.paint))


def _status(report: Report, strict: bool) -> int:
    if report.interrupted:
        return INTERRUPTED
    if report.count("skipped") == len(report.results):
        raise RummyError("No case could be run on this engine.")
    return 0 if report.is_acceptable and (report.is_complete or not strict) else 1
