"""Turns of English that every view needs."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str]) -> str:
    *others, last = [*words] or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last
