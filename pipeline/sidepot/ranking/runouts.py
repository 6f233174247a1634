"""What each hand wins over all the runouts, counted in arrays.

Without a flush a showdown depends on the board's ranks alone, so runouts are counted by rank set.
Only one suit can have three cards on a board, so what flushes change is then added a suit at a
time, counting runouts by their ranks in that suit and their other ranks.
"""

from functools import lru_cache, reduce
from math import comb
from typing import NamedTuple

import numpy as np

from sidepot.ranking import rank_sets
from sidepot.ranking.rank_sets import Integers, Ranks
from sidepot.ranking.strength_tables import Runouts, Scale, strengths
from sidepot_parsers.cards import Cards
from sidepot_parsers.games import Game

# The ranks on the board, among the cards that cannot come, and in each hand.
Layout = tuple[Ranks, ...]

_HEADROOM = 2 * 9  # a high and a low prize, in the 9 ways at most that a split can come


class _Matchup(NamedTuple):
    """A deal without its suits."""

    game: Game
    trips_beat_straight: bool
    pot: int
    layout: Layout


class _Showdowns(NamedTuple):
    """Arrays over runouts, one a player."""

    high: list[Integers]
    low: list[Integers]
    payouts: list[Integers]


def winnings(
    game: Game, hands: list[Cards], board: Cards, gone: Cards, trips_beat_straight: bool, pot: int
) -> list[int]:
    """Each hand's total, when every runout without the cards `gone` pays the `pot`."""
    # Deals that differ only in the order of the players or the names of the suits share their sums.
    order = sorted(range(len(hands)), key=lambda player: sorted([c >> 2 for c in hands[player]]))
    groups = [board, gone, *[hands[player] for player in order]]
    suits: list[list[Ranks]] = [[()] * len(groups) for _ in range(4)]
    for place, cards in enumerate(groups):
        for card in sorted(cards):
            suits[card & 3][place] += (card >> 2,)
    layout = tuple([tuple(sorted([card >> 2 for card in cards])) for cards in groups])
    matchup = _Matchup(game, trips_beat_straight, pot, layout)
    parts = [_without_flushes(matchup), *[_for_flushes(matchup, tuple(suit)) for suit in suits]]
    won = [sum(each) for each in zip(*parts, strict=True)]
    return [won[order.index(player)] for player in range(len(hands))]


@lru_cache(maxsize=1 << 13)
def _without_flushes(matchup: _Matchup) -> list[int]:
    board, gone, *_ = matchup.layout
    to_come = 5 - len(board)
    ways = rank_sets.ways(gone, 4, to_come)[rank_sets.of_size(to_come)].astype(np.int64)
    won = [int(paid @ ways) for paid in _unsuited(matchup, (to_come, None)).payouts]
    return [*won, matchup.pot * comb(52 - len(gone), to_come) - sum(won)]


@lru_cache(maxsize=1 << 15)
def _for_flushes(matchup: _Matchup, suit: Layout) -> list[int]:
    """What each player gains or loses by the flushes of one suit."""
    game, trips_beat_straight, pot, layout = matchup
    board, gone, *hands = suit
    to_come = 5 - len(layout[0])
    most_held = max(map(len, hands))
    needed = max(5 - min(most_held, 2) - len(board), 0)
    if needed > to_come or (game.is_omaha and most_held < 2):
        return [0] * len(hands)
    runouts = to_come, needed
    high, low, payouts = _unsuited(matchup, runouts)
    scale = Scale("flush", game.is_omaha, game.short_deck, trips_beat_straight)
    best = [
        np.maximum(strengths(scale, hand, board, runouts), unsuited)
        for hand, unsuited in zip(hands, high, strict=True)
    ]
    ways = _suited_ways(layout[1], gone, to_come, needed)
    changes = map(np.subtract, _payouts(best, low, pot), payouts)
    gains = [_total(change * ways) for change in changes]
    return [*gains, -sum(gains)]


@lru_cache(maxsize=4)  # the suits of one deal share it
def _unsuited(matchup: _Matchup, runouts: Runouts) -> _Showdowns:
    game, trips_beat_straight, pot, (board, _, *hands) = matchup
    scale = Scale("unsuited", game.is_omaha, game.short_deck, trips_beat_straight)
    high = [strengths(scale, hand, board, runouts) for hand in hands]
    low = []
    if game.hi_lo:
        low = [strengths(scale._replace(kind="low"), hand, board, runouts) for hand in hands]
    return _Showdowns(high, low, _payouts(high, low, pot))


def _total(amounts: Integers) -> int:
    return int(np.add.reduce(amounts, dtype=np.int32 if amounts.itemsize == 1 else np.int64))


def _suited_ways(gone: Ranks, of_suit: Ranks, to_come: int, needed: int) -> Integers:
    """In how many ways each of `splits` can come, in a suit that has lost the ranks `of_suit`."""
    of_others = list(gone)
    for rank in of_suit:
        of_others.remove(rank)
    others = rank_sets.ways(tuple(of_others), 3, to_come - needed)
    column = others.astype(np.int8)[:, None]  # 9 at most: two cards, each from three suits
    blocks = [
        column[rank_sets.of_size(size)] * rank_sets.avoiding(of_suit, to_come - size)
        for size in range(to_come - needed + 1)
    ]
    return np.concatenate(blocks, axis=None)


def _payouts(high: list[Integers], low: list[Integers], pot: int) -> list[Integers]:
    """What each player gets on each runout, except the last, who gets the rest."""
    if not low:
        return _divide(high, pot)
    has_low = reduce(np.maximum, low) > 0
    halves = zip(_divide(high, pot // 2), _divide(low, pot // 2), strict=True)
    return [for_high + np.where(has_low, for_low, for_high) for for_high, for_low in halves]


def _divide(strength: list[Integers], prize: int) -> list[Integers]:
    if len(strength) == 2:  # the prize is then 2 or 4, and all fits in a byte
        first, second = strength
        halves = (first > second).view(np.int8) + (first >= second).view(np.int8)
        return [halves if prize == 2 else halves + halves]
    best = reduce(np.maximum, strength)
    wins = [(each == best).view(np.int8) for each in strength]
    amount = np.min_scalar_type(-_HEADROOM * prize)
    # Floats divide faster than integers, and exactly here.
    share = np.divide(prize, reduce(np.add, wins), dtype=np.result_type(amount, np.float32))
    share = share.astype(amount)
    return [share * won for won in wins[:-1]]
