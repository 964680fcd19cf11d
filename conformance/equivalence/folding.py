"""Expressions in a plain form, in which the arguments can compare them."""

from __future__ import annotations

from dataclasses import replace

from rummy_dsl import constants
from rummy_dsl.tree import Expr
from rummy_dsl.variant import Variant

YES, NO, ZERO = Expr("truth", True), Expr("truth", False), Expr("number", 0)


def folded(variant: Variant, expr: Expr, gin: tuple[str, ...]) -> Expr:
    """An expression with its terms written out and its constant parts worked out. Those in `gin` have no deadwood."""
    if expr.op == "attribute" and expr.value == "deadwood" and expr.args[0].op == "name" and expr.args[0].value in gin:
        return ZERO
    args = tuple(folded(variant, arg, gin) for arg in expr.args)
    if expr.op == "term":
        body = folded(variant, variant.terms[str(expr.value)].body, gin)
        return Expr("term", None, (body, *args)) if args else body
    if expr.op == "if" and args[0] in (YES, NO):
        return args[1 if args[0] == YES else 2]
    if expr.op == "and" and NO in args:
        return NO
    if expr.op in ("+", "-") and args[1] == ZERO:
        return args[0]
    rebuilt = replace(expr, args=args)
    if args and all(arg.op in ("number", "truth") for arg in args):
        value = constants.evaluate(variant, rebuilt, {})
        if isinstance(value, bool):
            return YES if value else NO
    return rebuilt


def is_just(expr: Expr, name: str) -> bool:
    return [node.value for node in expr.walk() if node.op != "group"] == [name]
