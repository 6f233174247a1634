"""What a player wants to do. The dealer turns the wish into a legal action."""

from typing import Final, NamedTuple

from sidepot.simulate.dice import Dice
from sidepot.simulate.players import Style

# A wish is one of these, or the total to bet or raise to.
CHECK_OR_FOLD: Final = -1
CHECK_OR_CALL: Final = 0

# The share of hands that a sound player opens, by the number of players still to act.
_OPENING_RANGE: Final = (0.12, 0.38, 0.42, 0.27, 0.20, 0.16, 0.14, 0.12, 0.11)


class Spot(NamedTuple):
    big_blind: int
    pot: int
    bet: int  # the street's highest total
    price: int  # to call, at most the stack
    raises: int  # bets and raises on this street
    behind: int  # players still to act
    rivals: int  # other players with cards
    invested: int  # in the whole hand
    has_initiative: bool  # made the hand's last bet or raise


def before_flop(style: Style, rank: float, spot: Spot, dice: Dice) -> int:
    """`rank` is the share of starting hands that are better."""
    rank *= 0.8 + 0.4 * dice.roll()  # the edge of a range is played only some of the time
    if not spot.raises:
        return _open(style, rank, spot, dice)
    blinds_to_call = spot.price / spot.big_blind
    if spot.raises == 1:
        raising = style.reraising * (1.1 if spot.behind < 3 else 0.8)
        calling = style.looseness * (0.30 if spot.invested >= spot.big_blind else 0.11)
        calling += max(0.0, style.stickiness)
    else:
        raising = 0.012 + style.reraising / (2 * spot.raises)
        calling = style.looseness * (0.125 if spot.invested > spot.big_blind else 0.04)
    if blinds_to_call > 10:
        calling = 0.015 + calling * 10 / blinds_to_call
    if rank < raising:
        if spot.raises > 2:
            return spot.bet * 10  # all-in, with any usual stack
        return spot.bet * (dice.between(30, 38) if spot.raises == 1 else 23) // 10
    return CHECK_OR_CALL if rank < calling else CHECK_OR_FOLD


def _open(style: Style, rank: float, spot: Spot, dice: Dice) -> int:
    playing = _OPENING_RANGE[spot.behind] * style.looseness
    if rank > playing + style.limping / 8:
        return CHECK_OR_FOLD
    if rank > playing or dice.chance(style.limping if rank > 0.05 else style.limping / 3):
        return CHECK_OR_CALL
    limpers = max(0, spot.pot // spot.big_blind - 1)
    if limpers and rank > playing * 0.7:
        return CHECK_OR_CALL
    return spot.big_blind * (dice.pick((22, 25, 25, 30, 30)) + 10 * limpers) // 10


def after_flop(style: Style, value: float, cards_to_come: int, spot: Spot, dice: Dice) -> int:
    """`value` is the holding's worth, from 0 to 1."""
    value += 0.1 * dice.roll() - 0.05
    if not spot.price:
        if dice.chance(_urge_to_bet(style, value, cards_to_come, spot)):
            return spot.pot * dice.pick((33, 50, 50, 66, 66, 75, 100)) // 100
        return CHECK_OR_CALL
    # A call needs more as the price, the raises and the whole outlay grow.
    needed = 0.39 + 0.5 * spot.price / (spot.pot + spot.price) - 0.10 * cards_to_come
    needed += 0.09 * (spot.raises - 1) + 0.02 * (spot.rivals - 1) - style.stickiness
    needed += min(0.18, (spot.invested + spot.price) / spot.big_blind / 300)
    if value > max(0.8, needed + 0.12):
        raising = style.aggression * 0.7
    else:
        raising = style.bluffing * 0.16 if spot.raises == 1 and cards_to_come else 0.0
    if dice.chance(raising):
        return spot.bet + (spot.pot + spot.price) * dice.between(55, 90) // 100
    return CHECK_OR_CALL if value > min(needed, 0.88) else CHECK_OR_FOLD


def _urge_to_bet(style: Style, value: float, cards_to_come: int, spot: Spot) -> float:
    if value > 0.7 - 0.05 * cards_to_come:
        urge = 0.5 + style.aggression / 2
    elif value > 0.42 and cards_to_come:
        urge = style.aggression / 2
    else:
        urge = style.bluffing / spot.rivals * (1.3 if spot.behind else 1.8)
    if spot.has_initiative:
        return urge + (style.aggression / 3 / spot.rivals if cards_to_come == 2 else 0.0)
    return urge * (0.25 + 0.2 * (2 - cards_to_come)) if spot.behind else urge
