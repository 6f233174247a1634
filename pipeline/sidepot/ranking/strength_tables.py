"""A hand's strength on every board at once, as an array over the rank sets.

The evaluator ranks each set of five. A hand's strength on a larger board is its best on that
board's subsets, so nothing else here knows the rules. Tables are built when first needed.
"""

from functools import cache, reduce
from itertools import combinations, repeat
from typing import Literal, NamedTuple

import numpy as np

from sidepot.ranking import rank_sets
from sidepot.ranking.evaluator import flush_strength, low_strength, unsuited_strength
from sidepot.ranking.rank_sets import Integers, Ranks


class Scale(NamedTuple):
    """One way to rank cards. On the `flush` scale all of them are taken to be of one suit."""

    kind: Literal["unsuited", "flush", "low"]
    is_omaha: bool
    short_deck: bool
    trips_beat_straight: bool


def strengths(scale: Scale, held: Ranks) -> Integers:
    """The strength of the held ranks with each rank set as the board; 0 where they make nothing."""
    if len(held) <= 2:
        return _with_two_at_most(scale, held)
    return reduce(np.maximum, [_with_two_at_most(scale, two) for two in set(combinations(held, 2))])


@cache
def _with_two_at_most(scale: Scale, held: Ranks) -> Integers:
    best = np.zeros(rank_sets.COUNT, np.int32)
    for size in (3, 4, 5):
        boards = rank_sets.of_size(size)
        best[boards] = best.take(rank_sets.subsets(size)).max(axis=0)
        if size == 3 or not scale.is_omaha:
            for playing in combinations(held, 5 - size):
                fives = _of_five(scale).take(rank_sets.joined(playing)[boards])
                best[boards] = np.maximum(best[boards], fives)
    return best


@cache
def _of_five(scale: Scale) -> Integers:
    members, repeats = rank_sets.MEMBERS[5], rank_sets.repeats(5)
    table = np.zeros(rank_sets.COUNT, np.int32)
    fives = table[rank_sets.of_size(5)]
    masks = np.array([((repeats == times) << members).sum(axis=0) for times in range(4)])
    distinct = masks[1] == 0
    if scale.kind == "unsuited":
        rules = scale.short_deck, scale.trips_beat_straight
        fives[:] = list(map(unsuited_strength, *masks.tolist(), *map(repeat, rules)))
    elif scale.kind == "flush":
        fives[distinct] = [flush_strength(m, scale.short_deck) for m in masks[0, distinct].tolist()]
    else:
        hands = map(tuple, (4 * members.T[distinct]).tolist())
        fives[distinct] = [low_strength(cards[:2], cards[2:]) or 0 for cards in hands]
    return table
