"""A hand's strength on every board at once, as an array over the rank sets.

The evaluator ranks each set of five. A hand's strength on a larger board is its best on that
board's subsets, so nothing else here knows the rules. Tables are built when first needed.
"""

from functools import cache, lru_cache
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


# A number of cards to come, which stands for the rank sets of that size; or with the fewest of
# them that are in one suit, for their `splits`.
Runouts = tuple[int, int | None]


@lru_cache(maxsize=1024)
def strengths(scale: Scale, held: Ranks, board: Ranks, runouts: Runouts) -> Integers:
    """The strength of the held ranks on each runout; 0 where they make nothing."""
    best = _on_boards(scale, held[:2])
    for two in set(combinations(held, 2)) if len(held) > 2 else ():
        best = np.maximum(best, _on_boards(scale, two))
    size, least_suited = runouts
    if least_suited is None:
        return best.take(rank_sets.joined(board)[rank_sets.of_size(size)])
    splits = rank_sets.splits(size, least_suited)
    added = splits.suited if scale.kind == "flush" else splits.whole
    return best.take(rank_sets.joined(board).take(added) if board else added)


@cache
def _on_boards(scale: Scale, held: Ranks) -> Integers:
    best = np.zeros(rank_sets.COUNT, np.int16)
    for size in range(5 - len(held), 6):
        boards = rank_sets.of_size(size)
        if size > 5 - len(held):
            best[boards] = best.take(rank_sets.subsets(size)).max(axis=0)
        if size == 3 or not scale.is_omaha:
            for playing in set(combinations(held, 5 - size)):
                fives = _of_five(scale.short_deck, scale.trips_beat_straight)[scale.kind]
                fives = fives.take(rank_sets.joined(playing)[boards])
                np.maximum(best[boards], fives, out=best[boards])
    return best


@cache
def _of_five(short_deck: bool, trips_beat_straight: bool) -> dict[str, Integers]:
    """Strengths are replaced by their places in order, which fit in two bytes."""
    members, repeats = rank_sets.MEMBERS[5], rank_sets.repeats(5)
    table = np.zeros((3, rank_sets.COUNT), np.int32)
    unsuited, flush, low = table[:, rank_sets.of_size(5)]
    masks = np.array([((repeats == times) << members).sum(axis=0) for times in range(4)])
    distinct = masks[1] == 0
    rules = short_deck, trips_beat_straight
    unsuited[:] = list(map(unsuited_strength, *masks.tolist(), *map(repeat, rules)))
    flush[distinct] = [flush_strength(mask, short_deck) for mask in masks[0, distinct].tolist()]
    hands = map(tuple, (4 * members.T[distinct]).tolist())
    low[distinct] = [low_strength(cards[:2], cards[2:]) or 0 for cards in hands]
    places = np.unique(table, return_inverse=True)[1].reshape(table.shape).astype(np.int16)
    return dict(zip(("unsuited", "flush", "low"), places, strict=True))
