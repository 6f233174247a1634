"""Exact equity: each hand's share of the pot over every way to finish the board.

Without a flush a showdown depends on the board's ranks alone, so runouts are counted by rank set.
Only one suit can have three cards on a board, so those that allow a flush are then taken out, a
suit at a time, and counted by their ranks in that suit and their other ranks.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import lcm
from typing import NamedTuple

import numpy as np

from sidepot.ranking import rank_sets
from sidepot.ranking.deal import check_deal, deck
from sidepot.ranking.rank_sets import Floats, Integers, Ranks
from sidepot.ranking.strength_tables import Scale, strengths
from sidepot_parsers.cards import Cards
from sidepot_parsers.games import Game

# The ranks on the board, among the dead cards, and in each hand.
Layout = tuple[Ranks, ...]


class Equity(NamedTuple):
    shares: tuple[float, ...]


def equities(
    game: Game,
    hands: Sequence[Cards],
    board: Cards,
    dead: Cards = (),
    trips_beat_straight: bool = False,
) -> Equity:
    """Each hand's expected share of the pot. `dead` cards are known not to come."""
    check_deal(game, hands, board, dead)
    # Deals that differ only in the order of the players or the names of the suits are one deal.
    order = sorted(range(len(hands)), key=lambda player: _ranks(hands[player]))
    groups = [board, dead, *[hands[player] for player in order]]
    suits: list[list[Ranks]] = [[()] * len(groups) for _ in range(4)]
    for place, cards in enumerate(groups):
        for card in sorted(cards):
            suits[card & 3][place] += (card >> 2,)
    shares = _shares(game, tuple(sorted(map(tuple, suits))), trips_beat_straight)
    return Equity(tuple([shares[order.index(player)] for player in range(len(hands))]))


@lru_cache(maxsize=1 << 14)
def _shares(game: Game, suits: tuple[Layout, ...], trips_beat_straight: bool) -> tuple[float, ...]:
    layout = [tuple(sorted(sum(group, ()))) for group in zip(*suits, strict=True)]
    board, _, *hands = layout
    to_come = 5 - len(board)
    rules = game.is_omaha, game.short_deck, trips_beat_straight
    left = [4 * (4 * rank in deck(game)) for rank in range(13)]
    for rank in sum(layout, ()):
        left[rank] -= 1

    finished = rank_sets.joined(board)[rank_sets.of_size(to_come)]
    high = _on_boards(Scale("unsuited", *rules), hands, finished)
    low = _on_boards(Scale("low", *rules), hands, finished) if game.hi_lo else None
    ways = rank_sets.ways(tuple(left), to_come)

    won = np.zeros(len(hands))
    for suit, copies in Counter(suits).items():
        suited_board, _, *suited_hands = suit
        most_held = max(map(len, suited_hands))
        if game.is_omaha and most_held < 2:
            continue
        needed = max(5 - min(most_held, 2) - len(suited_board), 0)
        if needed > to_come:
            continue
        suited, whole, flush_ways = _flush_runouts(left, suit, to_come, needed)
        flush_ways *= copies
        ways -= np.bincount(whole, flush_ways, len(ways))
        suited_boards = rank_sets.joined(suited_board).take(suited)
        flushes = _on_boards(Scale("flush", *rules), suited_hands, suited_boards)
        best = np.maximum(flushes, high.take(whole, axis=1))
        won += _winnings(best, None if low is None else low.take(whole, axis=1), flush_ways)
    won += _winnings(high, low, ways)
    return tuple((won / won.sum()).tolist())


def _flush_runouts(
    left: list[int], suit: Layout, to_come: int, needed: int
) -> tuple[Integers, Integers, Floats]:
    """Runouts with `needed` cards of the suit or more: their suited ranks, all ranks and number."""
    seen = sum(suit, ())
    gone = sum(1 << rank for rank in range(13) if rank in seen or not left[rank])
    in_other_suits = tuple([left[rank] - (not gone >> rank & 1) for rank in range(13)])
    ways = np.concatenate(
        [rank_sets.ways(in_other_suits, size) for size in range(to_come - needed + 1)]
    )
    splits = rank_sets.splits(to_come, needed)
    possible = (splits.suited_mask & gone == 0).nonzero()[0]
    others = splits.others.take(possible)
    return splits.suited.take(possible), splits.whole.take(possible), ways.take(others)


def _on_boards(scale: Scale, hands: list[Ranks], boards: Integers) -> Integers:
    return np.array([strengths(scale, hand).take(boards) for hand in hands])


def _winnings(high: Integers, low: Integers | None, ways: Floats) -> Floats:
    """What each player (a row) wins over the runouts (columns), each occurring so many ways."""
    if low is None:
        return _divide(high, 2 * ways)
    low_halves = ways * low.any(axis=0)
    return _divide(high, 2 * ways - low_halves) + _divide(low, low_halves)


def _divide(strength: Integers, halves: Floats) -> Floats:
    # In a unit that any tie divides, sums are whole numbers, and so the same on every machine.
    unit = lcm(*range(1, len(strength) + 1))
    wins = strength == strength.max(axis=0)
    won: Floats = np.einsum("pr,r->p", wins, halves * unit / wins.sum(axis=0, dtype=np.uint8))
    return won


def _ranks(cards: Cards) -> list[int]:
    return sorted([card >> 2 for card in cards])
