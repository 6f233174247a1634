"""`sidepot show`."""

from typing import Annotated

import typer

from sidepot.cli.options import StoreOption
from sidepot.report.plain import note, safe
from sidepot.store.location import store_path


def show(
    hand_id: Annotated[str, typer.Argument(metavar="HAND_ID", help="As the room prints it.")],
    room: Annotated[
        str | None, typer.Option("--room", metavar="ROOM", help="Where two rooms share the id.")
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Print the original text instead.")] = False,
    store: StoreOption = None,
) -> None:
    """Replay one hand street by street, and explain each pot."""
    from sidepot.analysis.audit.lookup import find_hand, findings_around
    from sidepot.ingest.deriving import derive
    from sidepot.replay.outcome import Replay
    from sidepot.report.text.hand import print_differences, print_hand, print_text
    from sidepot.store.reader import Tables
    from sidepot_parsers.formats import Rejection

    tables = Tables(store_path(store))
    found = find_hand(tables, hand_id, room)
    if text:
        print_text(found.text)
        return
    derived = derive(found.text)
    if isinstance(derived, Replay):
        print_hand(derived, findings_around(tables, found.text.key))
        for rival in found.rivals:
            print_differences(found.text, rival)
        if derived.verdict != found.verdict:
            stored = found.verdict or "rejected"
            note(f"The store has this hand as {stored}; `sidepot rebuild` brings it up to date.")
        return
    print_text(found.text)
    print()
    if isinstance(derived, Rejection):
        print(safe(f"Hand {found.text.id} was rejected, so it has no replay."))
        print(safe(str(derived)))
    else:
        print("This is a tournament's summary, not a hand: see `sidepot results`.")
