"""Payout faults, planted on request so that an audit has something to find."""

from collections.abc import Callable
from typing import Final, NamedTuple

from sidepot.simulate.dealer import dollars
from sidepot.simulate.settlement import Settlement

# Alters the payouts and says how, or leaves a hand that does not suit it and returns None.
Tamper = Callable[[Settlement], str | None]


class Order(NamedTuple):
    """One fault, for the first of these hands that suits it."""

    hand_ids: range
    tamper: Tamper


class Fault(NamedTuple):
    hand_id: int
    description: str


def _pot_to_loser(settlement: Settlement) -> str | None:
    pot = settlement.pots[0]
    losers = [seat for seat in settlement.shown if seat not in pot.payouts]
    if len(settlement.pots) > 1 or len(pot.payouts) > 1 or not losers:
        return None
    (winner,) = pot.payouts
    pot.payouts = {losers[0]: pot.size}
    return f"The pot of {dollars(pot.size)} went to {losers[0].name}, who lost to {winner.name}"


def _side_pot_to_short_stack(settlement: Settlement) -> str | None:
    main, side = settlement.pots[0], settlement.pots[-1]
    short = next((seat for seat in main.payouts if seat not in side.claimants), None)
    if short is None:
        return None
    side.payouts = {short: side.size}
    return f"The side pot of {dollars(side.size)} went to {short.name}, who was all-in for less"


def _cent_short(settlement: Settlement) -> str:
    payouts = settlement.pots[0].payouts
    winner = next(iter(payouts))
    payouts[winner] -= 1
    return f"{winner.name} was paid {dollars(payouts[winner])}, a cent short"


def _split_to_one(settlement: Settlement) -> str | None:
    pot = settlement.pots[0]
    if len(pot.payouts) != 2:
        return None
    lucky, robbed = pot.payouts
    pot.payouts = {lucky: pot.size}
    return f"{lucky.name} took all of a pot of {dollars(pot.size)} that {robbed.name} had tied"


def _rake_taken_twice(settlement: Settlement) -> str | None:
    payouts = settlement.pots[0].payouts
    winner = next(iter(payouts))
    if not settlement.shown or not 0 < settlement.rake < payouts[winner]:
        return None
    payouts[winner] -= settlement.rake
    return f"The rake of {dollars(settlement.rake)} was taken again from {winner.name}'s winnings"


_TAMPERS: Final = (
    _pot_to_loser,
    _side_pot_to_short_stack,
    _cent_short,
    _split_to_one,
    _rake_taken_twice,
)


def spread_orders(hand_ids: range, faults: int) -> list[Order]:
    """Give each fault its own stretch of the hands, taking the kinds in turn."""
    orders = []
    for n in range(faults):
        stretch = hand_ids[n * len(hand_ids) // faults : (n + 1) * len(hand_ids) // faults]
        orders.append(Order(stretch[len(stretch) // 10 :], _TAMPERS[n % len(_TAMPERS)]))
    return orders


def plant(order: Order, hand_id: int, settlement: Settlement) -> Fault | None:
    if hand_id not in order.hand_ids:
        return None
    description = order.tamper(settlement)
    if description is None and hand_id == order.hand_ids[-1]:
        description = _cent_short(settlement)  # suits any hand, so the count is always met
    return Fault(hand_id, description) if description else None
