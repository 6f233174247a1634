"""Named expressions that build on each other. Each is computed once, and only if it is needed."""

from collections.abc import Iterable

import polars as pl

_FACTS: dict[str, pl.Expr] = {}  # each after those that it uses


def fact(name: str, expression: pl.Expr) -> pl.Expr:
    _FACTS[name] = expression
    return pl.col(name)


def flag(name: str, expression: pl.Expr) -> pl.Expr:
    """A fact that is false where it cannot be told."""
    return fact(name, expression.fill_null(False))


def _names_behind(expressions: Iterable[pl.Expr]) -> set[str]:
    names = {name for expression in expressions for name in expression.meta.root_names()}
    for name, expression in reversed(_FACTS.items()):
        if name in names:
            names.update(expression.meta.root_names())
    return names


def columns_behind(expressions: Iterable[pl.Expr]) -> set[str]:
    """The stored columns that the expressions rest on."""
    return _names_behind(expressions) - set(_FACTS)


def with_facts(frame: pl.LazyFrame, expressions: Iterable[pl.Expr]) -> pl.LazyFrame:
    """Add the facts that the expressions use."""
    needed = _names_behind(expressions)
    for name, expression in _FACTS.items():
        if name in needed:
            frame = frame.with_columns(expression.alias(name))
    return frame
