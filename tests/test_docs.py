"""The README, the docs and the spec: their commands and code are run, and their links resolve.

A page's blocks run in order, in one scratch folder. `sh` and `python` blocks are run, a block with a title is
saved under that name, and `text` is only shown. A block after `<!-- slow -->` waits for `make test-all`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from rummy_dsl import loads
from rummy_tools.cli.main import rummy

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("spec/*.md"), *ROOT.glob("examples/*/*.md")])
BLOCK = re.compile(r'^(<!-- slow -->\s+)?```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
# These set up or test the whole project. test_install.py runs them on a fresh copy.
SET_UP = re.compile(r"^(make |pip |python3? -m venv|\. |source |git clone|cd rummy)")


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def runs():
    for page in PAGES:
        if blocks(page):
            yield pytest.param(page, False, id=name(page))
        if any(slow for slow, *_ in blocks(page)):
            yield pytest.param(page, True, id=f"{name(page)}-whole", marks=pytest.mark.slow)


def run(command, folder, status=0, stdin=""):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path}
    done = subprocess.run(command, cwd=folder, env=env, input=stdin, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == status, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("page", "whole"), list(runs()))
def test_what_a_page_shows_runs(page, whole, tmp_path):
    for folder in ("spec", "docs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for slow, language, title, code in blocks(page):
        assert language, f"Say what this block is:\n{code}"
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(code, encoding="utf-8")
        elif language == "rummy" and code.lstrip().startswith("variant"):
            loads(code)
        elif slow and not whole:
            continue
        elif language == "python":
            run([sys.executable, "-"], tmp_path, stdin=code)
        elif language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                if line.strip() and not SET_UP.match(line):
                    run(["bash", "-c", line], tmp_path, status=int(line.endswith("# exits 1")))
    variants = [title for _, language, title, _ in blocks(page) if title and language in ("rummy", "yaml")]
    if variants:
        run([sys.executable, "-m", "rummy_tools", "check", *dict.fromkeys(variants)], tmp_path)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def mentioned(program):
    found = (re.findall(rf"`{program} ([^`>\n]+)[^`\n]*`", prose(page)) for page in PAGES)
    return sorted({line.strip() for lines in found for line in lines})


@pytest.mark.parametrize("line", mentioned("rummy"))
def test_a_command_in_a_sentence_exists_with_its_flags_and_runs_if_it_is_whole(line):
    command, words = rummy, shlex.split(line)
    while words and isinstance(command, click.Group):
        command = command.get_command(click.Context(command), words.pop(0))
        assert command
    flags = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    assert {word for word in words if word.startswith("-")} <= flags
    if re.fullmatch(r"list.*|(check|show|explain|schema|adapter variant) [a-zE][\w.]*", line):
        result = CliRunner().invoke(rummy, shlex.split(line))
        assert result.exit_code == 0 and result.output


def test_a_module_in_a_sentence_exists():
    assert [line for line in mentioned("python -m") if not find_spec(line.split()[0])] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_and_make_targets_exist(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    for target in re.findall(r"(?:`|^)make ([a-z-]+)[` \n]", page.read_text(encoding="utf-8"), re.MULTILINE):
        assert re.search(rf"^{target}:", makefile, re.MULTILINE), target


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page for page in ROOT.glob("docs/*.md") if f"({name(page)})" not in readme] == []
