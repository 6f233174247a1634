"""Every multiset of up to five ranks, numbered by size, so that an array can hold a fact of each.

There are 6,188 of five ranks, where there are 2,598,960 boards.
"""

from functools import cache, lru_cache
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ranks = tuple[int, ...]
Integers: TypeAlias = NDArray[np.signedinteger[Any]]  # marked, since mypyc builds without NumPy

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


def ways(gone: Ranks, size: int) -> Integers:
    """In how many ways each set of this size can come from a deck that has lost the `gone`."""
    left = [4] * 13
    for rank in gone:
        left[rank] -= 1
    low, middle, high = tuple(left[:5]), tuple(left[5:10]), tuple(left[10:])
    products: Integers = _drawn(0, low, size) * _drawn(5, middle, size) * _drawn(10, high, size)
    return products


@lru_cache(maxsize=1024)
def _drawn(lowest: int, left: tuple[int, ...], size: int) -> Integers:
    """The ways to draw what each set has of a few ranks. Many deals leave so many of them."""
    rows = [5 * rank + count for rank, count in enumerate(left, lowest)]
    products: Integers = np.multiply.reduce(_binomials(size).take(rows, axis=0), dtype=np.int16)
    return products


@cache
def _binomials(size: int) -> Integers:
    """A row for each rank and number of it left: the ways to draw what each set has of it."""
    drawn = (MEMBERS[size] == np.arange(13)[:, None, None]).sum(axis=1)
    choose = np.array([[comb(left, count) for count in range(6)] for left in range(5)], np.int16)
    rows: Integers = choose.take(drawn, axis=1).transpose(1, 0, 2).reshape(5 * 13, -1)
    return rows


@cache
def distinct(size: int) -> Integers:
    """The sets of this size that one suit can supply, a column a set."""
    return MEMBERS[size][:, ~repeats(size).any(axis=0)]


class Splits(NamedTuple):
    """Ways to part some cards into those of one suit and the others, an element a way.

    A row has the splits with one set of others. The rows go by the numbers of those sets.
    """

    suited: Integers
    suited_ranks: Integers  # as a mask
    whole: Integers
    rows: Integers  # where each starts


@cache
def splits(size: int, least_suited: int) -> Splits:
    blocks = []
    lengths = [0]
    for in_suit in range(size, least_suited - 1, -1):
        suited, others = _numbers(distinct(in_suit)), MEMBERS[size - in_suit]
        masks = (1 << distinct(in_suit)).sum(axis=0, dtype=np.int16)
        count = others.shape[1]
        whole = np.tile(suited, (count, 1))
        for ranks in others:
            whole = _ADDED[ranks[:, None], whole]
        blocks.append([np.tile(suited, count), np.tile(masks, count), whole.ravel()])
        lengths += [len(suited)] * count
    suited, masks, whole = map(np.concatenate, zip(*blocks, strict=True))
    return Splits(suited, masks, whole, np.cumsum(lengths[:-1]))


def _numbers(members: Integers) -> Integers:
    numbers = np.zeros(members.shape[1], np.intp)
    for ranks in members:
        numbers = _ADDED[ranks, numbers]
    return numbers
