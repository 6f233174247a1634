"""`sidepot sql`."""

from __future__ import annotations

from typing import Annotated

import typer

from sidepot.analysis.filters import Filters
from sidepot.api import Store
from sidepot.cli.options import Format, FormatOption, StoreOption, with_filters
from sidepot.report.plain import note


@with_filters
def sql(
    filters: Filters,
    query: Annotated[str, typer.Argument(help="Such as 'SELECT count(*) FROM hands'.")],
    units: Annotated[
        bool, typer.Option("--units", help="Read money as currency units, not as stored.")
    ] = False,
    store: StoreOption = None,
    output: FormatOption = Format.table,
) -> None:
    """Query the tables: hands, players, actions, pots, findings, tournaments, texts.

    They store money as whole hundredths. Filters narrow each table to the matching hands.
    """
    import polars as pl

    from sidepot.analysis.sql import mentions_money
    from sidepot.report.terminal import print_frame

    hands = Store(store)
    result = hands.sql(query, filters, units=units)
    if output == Format.table:  # which would show one decimal
        result = result.with_columns(pl.selectors.float().round(6).cast(pl.String))
    print_frame(result, output)
    if not units and mentions_money(hands._tables(), query):
        note("Money is in hundredths, as stored; --units gives currency units.")
