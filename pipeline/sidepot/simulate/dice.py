"""Random choices that are the same on every platform and Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: Python promises to keep no other method's results for a seed."""

    def __init__(self, *seed: int | str) -> None:
        self.roll = Random(" ".join(map(str, seed))).random

    def chance(self, probability: float) -> bool:
        return self.roll() < probability

    def between(self, least: int, most: int) -> int:
        return least + int(self.roll() * (most - least + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.roll() * len(choices))]

    def draw(self, pile: list[T], count: int) -> tuple[T, ...]:
        """Take items out of the pile."""
        roll = self.roll
        return tuple([pile.pop(int(roll() * len(pile))) for _ in range(count)])
