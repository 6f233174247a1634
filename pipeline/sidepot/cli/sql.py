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
    from sidepot.analysis.sql import mentions_money
    from sidepot.report.terminal import print_frame

    hands = Store(store)
    print_frame(hands.sql(query, filters, units=units), output)
    if not units and mentions_money(hands._tables(), query):
        note("Money is in hundredths, as stored; --units gives currency units.")
