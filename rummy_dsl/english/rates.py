"""So much for each of something: `25 points for each hand that they have won`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rummy_dsl.english.simplify import constant
from rummy_dsl.english.words import counted, spelled
from rummy_dsl.tree import Expr

if TYPE_CHECKING:
    from rummy_dsl.english.phrases import Phrases


def rate(phrases: Phrases, expr: Expr, unit: str) -> str | None:
    first, last = _figure_last(expr)
    if expr.op == "+" and any(rate(phrases, arg, unit) for arg in expr.args if arg.op == "*"):
        return ", plus ".join(rate(phrases, arg, unit) or phrases.amount(arg, unit) for arg in expr.args)
    figures = constant(last)
    if expr.value == "min" and figures and figures > 0 and (capped := rate(phrases, first, unit)):
        return f"{capped}, up to {counted(figures, unit)}"
    times, counting = (figures, first) if expr.op == "*" and figures is not None else (1, expr)
    each = _each(phrases, counting)
    return each and f"{counted(times, unit)} for {each}"


def _each(phrases: Phrases, count: Expr) -> str | None:
    if group := phrases.things(count):
        return group.each.text
    first, last = _figure_last(count)
    if count.value == "max" and constant(last) == 0 and first.op == "-":
        free, group = constant(first.args[1]) or 0, phrases.things(first.args[0])
        if group and free > 0:
            return f"{group.each} beyond the first{f' {spelled(free)}' * (free > 1)}"
    if count.value == "min" and (most := constant(last) or 0) > 0 and (group := phrases.things(first)):
        return f"{group.each}, counting at most {spelled(most)}"
    if count.op == "/" and (step := constant(count.args[1]) or 0) > 1 and (group := phrases.things(count.args[0])):
        return f"every {spelled(step)} {f'of {group.the}' if group.owner else group.words(True)}"
    return None


def _figure_last(expr: Expr) -> tuple[Expr, Expr]:
    """The two parts of a product, a `min` or a `max`."""
    first, last = expr.args if len(expr.args) == 2 else (expr, expr)
    return (last, first) if first.op == "number" else (first, last)
