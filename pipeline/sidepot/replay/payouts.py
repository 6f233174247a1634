"""What each player is owed, and whether they were paid it."""

from typing import Final

from sidepot.replay.judge import Judge
from sidepot.replay.mispayment import explain_mispayment
from sidepot.replay.outcome import Pot, Seat
from sidepot.replay.showdown import divide, split
from sidepot_parsers.money import CHIPS, PLAY_MONEY

_WHOLE_CHIP: Final = 100


def rake_main_pot_first(pots: list[Pot], taken: int) -> None:
    for pot in pots:
        pot.rake = min(taken, pot.size)
        taken -= pot.rake


def rake_in_proportion(pots: list[Pot], taken: int) -> None:
    total = sum([pot.size for pot in pots])
    for pot in pots:
        pot.rake = min(taken * pot.size // total, pot.size) if total else 0
        taken, total = taken - pot.rake, total - pot.size


def check_payouts(judge: Judge, rake_is_placed: bool) -> None:
    """Rooms seldom say which pot bore the rake, or how finely they split: any fair way will do."""
    replay = judge.replay
    taken = replay.rake + replay.fees
    rake_is_open = not rake_is_placed and taken > 0 and len(replay.pots) > 1
    unit = _odd_chip(judge)
    leeway = _share_out(judge, unit)
    if _is_paid_within(replay.seats, {}):
        return
    if unit == _WHOLE_CHIP and judge.rules.odd_chip is None:
        _share_out(judge, 1)
        if _is_paid_within(replay.seats, {}):
            return
        leeway = _share_out(judge, unit)
    if rake_is_open:
        if _paid_with_other_rake(judge, unit):
            return
        rake_in_proportion(replay.pots, taken)
        leeway = _share_out(judge, unit)

    if judge.rules.fees_fall_unevenly:
        leeway = {seat: odd + (replay.fees + 1) // 2 for seat, odd in leeway.items()}
    if _is_paid_within(replay.seats, leeway) and _shortfall(replay.seats) == 0:
        _report_odd_chip(judge)
    else:
        explain_mispayment(judge)


def _odd_chip(judge: Judge) -> int:
    if judge.rules.odd_chip is not None:
        return judge.rules.odd_chip
    in_chips = judge.hand.currency == CHIPS or judge.hand.currency == PLAY_MONEY
    whole = in_chips and all(step.amount % _WHOLE_CHIP == 0 for step in judge.replay.steps)
    return _WHOLE_CHIP if whole else 1


def _has_sold_share(judge: Judge, seat: Seat) -> bool:
    return seat.cash_out is not None and judge.rules.cash_out == "replaces_share"


def _share_out(judge: Judge, unit: int) -> dict[Seat, int]:
    leeway: dict[Seat, int] = {}
    for seat in judge.replay.seats:
        seat.owed = 0
    for pot in judge.replay.pots:
        divide(pot, unit, leeway)
        for claim in pot.claims:
            if claim.wins and not _has_sold_share(judge, claim.seat):
                claim.seat.owed = (claim.seat.owed or 0) + claim.owed
    return leeway


def _is_paid_within(seats: list[Seat], leeway: dict[Seat, int]) -> bool:
    for seat in seats:
        excess = 0 if seat.won is None else seat.won - (seat.owed or 0)
        if excess and abs(excess) > leeway.get(seat, 0):
            return False
    return True


def _shortfall(seats: list[Seat]) -> int:
    return sum([(seat.owed or 0) - (seat.won or 0) for seat in seats])


def _paid_with_other_rake(judge: Judge, unit: int) -> bool:
    """Whether some placing of the rake among the pots gives the payouts. If so, it is adopted."""
    replay = judge.replay
    taken = replay.rake + replay.fees
    rake_main_pot_first(replay.pots, 0)
    leeway = _share_out(judge, unit)
    winners = [seat for seat in replay.seats if seat.owed]
    borne = {seat: (seat.owed or 0) - (seat.won or 0) for seat in replay.seats}
    sold = [
        claim
        for pot in replay.pots
        for claim in pot.claims
        if claim.wins and _has_sold_share(judge, claim.seat)
    ]
    unseen = taken - sum(borne.values())  # what the shares that the house bought must have borne
    if unseen < 0 or unseen > sum([claim.owed for claim in sold]):
        return False
    if any(borne[seat] for seat in replay.seats if seat not in winners):
        return False
    portions = {seat: _portions_won(replay.pots, seat) for seat in winners}
    for seat in winners:
        slack = leeway.get(seat, 0) + unit * (len(portions[seat]) if seat in leeway else 0)
        if not -slack <= borne[seat] <= taken + slack:
            return False
        for other in winners:  # one who shares all of another's pots bears at least as much
            if portions[other] <= portions[seat] and borne[other] > borne[seat] + slack:
                return False

    for pot in replay.pots:
        for claim in pot.claims:
            part = (
                min(unseen if claim in sold else borne[claim.seat], claim.owed) if claim.wins else 0
            )
            claim.owed -= part
            pot.rake += part
            if claim in sold:
                unseen -= part
            else:
                borne[claim.seat] -= part
    for seat in winners:
        seat.owed = seat.won
    return True


def _portions_won(pots: list[Pot], seat: Seat) -> set[tuple[int, int, str]]:
    return {
        (index, claim.board, claim.half)
        for index, pot in enumerate(pots)
        for claim in pot.claims
        if claim.wins and claim.seat is seat
    }


def _report_odd_chip(judge: Judge) -> None:
    seats = judge.replay.seats
    over = max(seats, key=lambda seat: (seat.won or 0) - (seat.owed or 0))
    under = min(seats, key=lambda seat: (seat.won or 0) - (seat.owed or 0))
    odd = judge.money((over.won or 0) - (over.owed or 0))
    message = f"the odd {odd} went to {over.player.name}, and not to {under.player.name}"
    judge.report("odd_chip", message, 0, over, over.owed, over.won)


def check_unknown_showdown(judge: Judge) -> None:
    """Without the cards, the total and each player's reach can still be checked."""
    replay = judge.replay
    if replay.seats[0].won is None:
        return
    for seat in replay.seats:
        reach = sum([pot.size for pot in replay.pots if seat in pot.eligible])
        won = seat.won or 0
        if won > reach:
            message = (
                f"{seat.player.name} is paid {judge.money(won)},"
                f" but has a claim on only {judge.money(reach)}"
            )
            judge.report("ineligible_winner", message, 0, seat, reach, won)
    due = replay.total_pot - replay.rake - replay.fees
    paid = sum([seat.won or 0 for seat in replay.seats])
    if paid > due or (paid < due and not judge.hand.cash_outs):
        message = f"{judge.money(paid)} is paid out of a pot of {judge.money(due)} after rake"
        judge.report("wrong_amount", message, 0, None, due, paid)


def check_summary(judge: Judge) -> None:
    """A summary repeats each player's winnings, at some rooms with their uncalled bet."""
    for index, seat in enumerate(judge.seating.of_player):
        repeated = seat.player.summary_won
        if repeated is None or _has_sold_share(judge, seat):
            continue
        paid = sum([payout.amount for payout in judge.hand.payouts if payout.player == index])
        leeway = 0 if judge.rules.uncalled_bet == "printed" else seat.returned
        if repeated != paid and abs(repeated - paid) != leeway:
            message = (
                f"{seat.player.name} collects {judge.money(paid)},"
                f" but the summary says {judge.money(repeated)}"
            )
            judge.report("contradiction", message, 0, seat, paid, repeated)


def add_house_money(judge: Judge) -> None:
    """Where no payout shows the house's money, it is known to follow the main pot."""
    replay = judge.replay
    winners = [claim.seat for claim in replay.pots[0].claims if claim.wins]
    winners = winners or [max(replay.seats, key=lambda seat: seat.won or 0)]
    for seat, part in zip(winners, split(judge.hand.house_money, len(winners), 1), strict=True):
        seat.won = (seat.won or 0) + part
