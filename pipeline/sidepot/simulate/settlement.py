"""Cuts the pots, rakes them and shares them out."""

from dataclasses import dataclass
from typing import Final

from sidepot.ranking.evaluator import high_strength
from sidepot.simulate.dealer import Deal, Seat

_RAKE_PERCENT: Final = 5


@dataclass
class Pot:
    size: int  # after rake
    claimants: list[Seat]
    payouts: dict[Seat, int]


@dataclass
class Settlement:
    pots: list[Pot]  # the main pot first
    rake: int
    strengths: dict[Seat, int]
    shown: list[Seat]  # in the order of showing

    def won(self, seat: Seat) -> int:
        return sum([pot.payouts.get(seat, 0) for pot in self.pots])


def settle(deal: Deal) -> Settlement:
    if len(deal.live) == 1:
        rake = _rake(deal, deal.pot)
        pot = Pot(deal.pot - rake, deal.live, {deal.live[0]: deal.pot - rake})
        return Settlement([pot], rake, {}, [])
    game = deal.stake.game
    strengths = {seat: high_strength(game, seat.cards, deal.board) for seat in deal.live}
    pots = []
    shared_out = 0
    for level in sorted({seat.put_in for seat in deal.live}):
        # Raking the running total takes from the main pot first, until the cap is reached.
        gross = sum(min(seat.put_in, level) for seat in deal.seats)
        size = gross - _rake(deal, gross) - shared_out
        shared_out += size
        claimants = [seat for seat in deal.live if seat.put_in >= level]
        best = max(strengths[seat] for seat in claimants)
        winners = [seat for seat in claimants if strengths[seat] == best]
        pots.append(Pot(size, claimants, _split(size, winners)))
    return Settlement(pots, deal.pot - shared_out, strengths, _who_shows(deal, strengths))


def _rake(deal: Deal, pot: int) -> int:
    if not deal.board:  # no flop, no drop
        return 0
    return min((pot * _RAKE_PERCENT + 50) // 100, deal.stake.rake_cap)


def _split(size: int, winners: list[Seat]) -> dict[Seat, int]:
    """The odd cents go one each to the winners nearest the button's left."""
    share, odd = divmod(size, len(winners))
    return {seat: share + (place < odd) for place, seat in enumerate(winners)}


def showing_order(deal: Deal) -> list[Seat]:
    first = deal.live.index(deal.first_to_show) if deal.first_to_show in deal.live else 0
    return deal.live[first:] + deal.live[:first]


def _who_shows(deal: Deal, strengths: dict[Seat, int]) -> list[Seat]:
    """Everyone after an all-in; otherwise a hand that is already beaten is mucked."""
    if any(not seat.stack for seat in deal.live):
        return showing_order(deal)
    shown: list[Seat] = []
    for seat in showing_order(deal):
        if not shown or strengths[seat] >= strengths[shown[-1]]:
            shown.append(seat)
    return shown
