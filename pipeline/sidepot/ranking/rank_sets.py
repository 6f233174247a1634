"""Every multiset of up to five ranks, numbered by size, so that an array can hold a fact of each.

There are 6,188 of five ranks, where there are 2,598,960 boards.
"""

from functools import cache, lru_cache
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ranks = tuple[int, ...]
Integers = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]

_STARTS = (0, *accumulate(comb(12 + size, size) for size in range(6)))
COUNT = _STARTS[-1]


def of_size(size: int) -> slice:
    return slice(_STARTS[size], _STARTS[size + 1])


def _enumerate() -> tuple[Integers, list[Integers]]:
    """The number of each set with each rank added, and by size the sets' ranks, a column a set."""
    octal_digits = 8 ** np.arange(13, dtype=np.int64)
    counts = np.zeros(1, np.int64)
    members: list[Integers] = [np.zeros((0, 1), np.intp)]
    added = []
    for size in range(1, 6):
        grown = (counts[:, None] + octal_digits).ravel()
        counts, first, numbers = np.unique(grown, return_index=True, return_inverse=True)
        members.append(np.sort(np.vstack([members[-1][:, first // 13], first % 13]), axis=0))
        added.append(numbers.reshape(-1, 13) + _STARTS[size])
    return np.vstack(added).T.copy(), members


_ADDED, MEMBERS = _enumerate()


@lru_cache(maxsize=4096)
def joined(ranks: Ranks) -> Integers:
    """For each set that has room for these ranks, the number of the set that they make together."""
    if not ranks:
        return np.arange(COUNT)
    with_room = joined(ranks[:-1])[: of_size(5 - len(ranks)).stop]
    return _ADDED[ranks[-1], :].take(with_room)


@cache
def subsets(size: int) -> Integers:
    """For each set of this size, a column of the sets that are one card short of it."""
    return np.array([_numbers(np.delete(MEMBERS[size], place, axis=0)) for place in range(size)])


@cache
def repeats(size: int) -> Integers:
    """For each of `MEMBERS[size]`, how many cards of its rank come before it in its set."""
    members = MEMBERS[size]
    earlier = np.zeros_like(members)
    for place in range(1, size):
        earlier[place] = (earlier[place - 1] + 1) * (members[place] == members[place - 1])
    return earlier


def ways(left: Ranks, size: int) -> Floats:
    """In how many ways each set of this size can be drawn, given the cards left of each rank."""
    products: Floats = _FACTORS.take(left, axis=0).take(_factor_places(size)).prod(axis=0)
    return np.rint(products)


# A binomial coefficient is a product with one factor for each card drawn of the rank.
_FACTORS = np.array([[(left - drawn) / (drawn + 1) for drawn in range(5)] for left in range(5)])


@cache
def _factor_places(size: int) -> Integers:
    return MEMBERS[size] * 5 + repeats(size)


class Splits(NamedTuple):
    """Ways to part some cards into those of one suit and the others, an element a way."""

    suited_mask: Integers
    suited: Integers
    others: Integers
    whole: Integers  # counted from the first set of its size


@cache
def splits(size: int, least_suited: int) -> Splits:
    blocks = []
    for in_suit in range(least_suited, size + 1):
        distinct = MEMBERS[in_suit][:, ~repeats(in_suit).any(axis=0)]
        others = MEMBERS[size - in_suit]
        suited = distinct.repeat(others.shape[1], axis=1)
        others = np.tile(others, distinct.shape[1])
        whole = _numbers(np.vstack([suited, others])) - _STARTS[size]
        blocks.append([(1 << suited).sum(axis=0), _numbers(suited), _numbers(others), whole])
    return Splits(*np.hstack(blocks))


def _numbers(members: Integers) -> Integers:
    numbers = np.zeros(members.shape[1], np.intp)
    for ranks in members:
        numbers = _ADDED[ranks, numbers]
    return numbers
