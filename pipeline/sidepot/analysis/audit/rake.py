"""Holds stored hands to a rake schedule, as the replay does when it is given one at import."""

import polars as pl

from sidepot.analysis.audit.findings import as_findings, spelt
from sidepot.analysis.labels import IS_CASH
from sidepot.replay.house_rules import HouseRules
from sidepot_parsers.errors import SidepotError

_pot, _rake, _allowed = pl.col("total_pot"), pl.col("rake"), pl.col("allowed")


def rake_findings(hands: pl.LazyFrame, rules: HouseRules) -> pl.LazyFrame:
    """Hands with an error are left out, as their pot or rake is in doubt."""
    above = (
        hands.filter(IS_CASH, pl.col("verdict") != "error")
        .select("hand_key", "file", "line", "currency", _rake, allowed=_most_rake(rules))
        .filter(_rake > _allowed)
        .collect()
    )
    message = pl.format(
        "the rake is {}; the schedule allows {}", spelt(above, _rake), spelt(above, _allowed)
    )
    code = pl.lit("rake_above_schedule")
    return as_findings(above, code, message, expected=_allowed, actual=_rake)


def _most_rake(rules: HouseRules) -> pl.Expr:
    bounds = []
    if rules.rake_percent is not None:
        bounds.append(-(-_pot * rules.rake_percent // 10_000))  # rounded up
    if rules.rake_cap is not None:
        bounds.append(pl.lit(rules.rake_cap))
    if not rules.rake_without_flop:
        bounds.append(pl.when(pl.col("board").is_null()).then(0))
    if not rules.takes_rake:
        bounds.append(pl.lit(0))
    if not bounds:
        raise SidepotError(
            "these rules set no rake schedule (rake_percent, rake_cap or rake_without_flop). "
            "To replay stored hands under other rules, use `sidepot rebuild --rules FILE`."
        )
    return pl.min_horizontal(_pot, *bounds)
