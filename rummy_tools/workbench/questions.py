"""The questions of `rummy new`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import click

from rummy_dsl import english, library, load
from rummy_dsl.diagnostics import defused
from rummy_dsl.inheriting.paths import entry_of
from rummy_dsl.review import title_of
from rummy_dsl.suggest import did_you_mean
from rummy_tools.workbench.fitting import fitting_rules, misfit, usual_numbers
from rummy_tools.workbench.plan import Plan
from rummy_tools.workbench.talking import heading, say


def ask_plan(title: str | None) -> Plan:
    game = _ask_game()
    plan = Plan(game, title or default_title(game))
    if title is None:
        plan = replace(plan, title=ask("\nWhat do you call your game?", plan.title))
    return _ask_numbers(_ask_house_rules(plan))


def default_title(game: str) -> str:
    return f"Our {load(game).title}"


def ask(question: str, default: str = "") -> str:
    answer: str = click.prompt(question, default=default, show_default=bool(default), prompt_suffix=" ")
    return defused(answer).strip() or default


def _ask_game() -> str:
    games = library.games()
    titles = [load(game).title for game in games]
    heading("Which game is nearest to yours?")
    _menu(titles)
    while True:
        answer = ask("Its number or name:")
        names = {title.lower(): game for title, game in zip(titles, games, strict=True)}
        if game := names.get(answer.lower()) or _chosen(answer, games):
            return game
        say(did_you_mean(answer, games, f"Type a number from 1 to {len(games)}."))


def _ask_house_rules(plan: Plan) -> Plan:
    """One rule can make room for others, as wild jokers do for a limit on wilds, so those are offered next."""
    offered: set[str] = set()
    while rules := [name for name in fitting_rules(plan) if name not in offered]:
        heading("And any of these?" if offered else "Which of these house rules do you play?")
        _menu([title_of(name) for name in rules])
        offered.update(rules)
        plan = _ask_some(plan, rules)
    return plan


def _ask_some(plan: Plan, rules: Sequence[str]) -> Plan:
    while True:
        wanted = plan
        for word in dict.fromkeys(re.findall(r"[^\s,;]+", ask("Their numbers, or Enter for none:"))):
            name = _chosen(word, rules)
            if name is None:
                say(f"{word} is not on the list. Type numbers from 1 to {len(rules)}, with spaces between.")
                break
            if reason := misfit(wanted, name):
                say(f"{word} does not go with the ones before it. {reason} Choose again.")
                break
            wanted = wanted.with_rule(name)
        else:
            return wanted


def _ask_numbers(plan: Plan) -> Plan:
    heading("Last, the numbers. Type yours, or press Enter to keep the rule as it is.")
    for path in usual_numbers(plan.variant()):
        plan = _ask_number(plan, path)
    return plan


def _ask_number(plan: Plan, path: str) -> Plan:
    variant, rule = plan.variant(), entry_of(path) or path
    usual = str(variant.values[path].value) if variant.values[path].op == "number" else ""
    click.echo()
    say(english.sentence(variant, rule))
    label = english.label(variant, rule) + (", in points" if path.endswith(".points") else "")
    while (answer := ask(f"{label}:", usual)) != usual:
        if not re.fullmatch(r"-?[0-9][0-9,]{0,10}", answer):
            say("Type a whole number, or just press Enter.")
            continue
        wanted = plan.with_value(path, answer)
        faults = wanted.review().findings.diagnostics()
        if not faults:
            return wanted
        say(faults[0].message)
    return plan


def _chosen(answer: str, names: Sequence[str]) -> str | None:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    named = library.find(answer)
    return numbered.get(answer.rstrip(".")) or (named if named in names else None)


def _menu(lines: Sequence[str]) -> None:
    for number, line in enumerate(lines, 1):
        say(line, f"{number:4}  ")
