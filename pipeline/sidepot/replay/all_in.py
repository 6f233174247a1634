"""Expected winnings when the betting ends with cards to come, and the price of a cash-out."""

from typing import Final

from sidepot.replay.judge import Judge
from sidepot.replay.outcome import Pot, Seat
from sidepot_parsers.model import PREFLOP, RIVER

# Rooms charge 1 or 2%, and round. These bounds leave a margin on both sides.
_LEAST_PRICE: Final = 0.90
_MOST_PRICE: Final = 1.03
_ROUNDING: Final = 2


def adjust_for_all_in(judge: Judge, street: int) -> None:
    """Replace `ev_net` where the rules for an adjustment hold. Betting ended on `street`."""
    replay = judge.replay
    if street == RIVER:
        return
    live = [seat for seat in replay.seats if seat.showdown]
    if not live or any([len(seat.player.cards) != judge.hand.game.hole_cards for seat in live]):
        return
    if any([step.all_in and step.street < street for step in replay.steps]):
        return  # others played on after a short all-in
    dealt = judge.hand.game.exposed_cards if street == PREFLOP else street + 2
    boards = list(dict.fromkeys([board[:dealt] for board in judge.hand.boards] or [()]))
    if any([len(board) < dealt for board in boards]):
        return

    expected = dict.fromkeys(live, 0.0)
    for pot in replay.pots:
        for board in boards:
            shares = _shares(judge, pot, board, live, boards)
            for seat, share in zip(pot.eligible, shares, strict=True):
                expected[seat] += share * (pot.size - pot.rake) / len(boards)
    replay.all_in_street = street
    for seat in live:
        seat.ev_net = expected[seat] - seat.put_in
        if seat.cash_out is not None:
            _check_cash_out(judge, seat, seat.cash_out, expected[seat])


def _shares(
    judge: Judge, pot: Pot, board: tuple[int, ...], live: list[Seat], boards: list[tuple[int, ...]]
) -> list[float]:
    if len(pot.eligible) == 1:
        return [1.0]
    from sidepot.ranking.equity import equities  # NumPy loads slowly, and few hands need it

    dead = {card for seat in live if seat not in pot.eligible for card in seat.player.cards}
    dead |= {card for other in boards for card in other if card not in board}
    hands = [seat.player.cards for seat in pot.eligible]
    equity = equities(
        judge.hand.game, hands, board, tuple(sorted(dead)), judge.rules.trips_beat_straight
    )
    judge.replay.ev_sampled = judge.replay.ev_sampled or equity.sampled
    return list(equity.shares)


def _check_cash_out(judge: Judge, seat: Seat, cash_out: int, expected: float) -> None:
    price = cash_out + (seat.won or 0)
    if not expected * _LEAST_PRICE - _ROUNDING <= price <= expected * _MOST_PRICE + _ROUNDING:
        message = (
            f"{seat.player.name} cashes out for {judge.money(price)};"
            f" the hand is worth {judge.money(round(expected))}"
        )
        lines = [p.line for p in judge.hand.cash_outs if judge.seating.of_player[p.player] is seat]
        judge.report("cash_out_price", message, lines[0], seat, round(expected), price)
