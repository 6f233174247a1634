"""From a text to what it stands for."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from sidepot.replay.engine import replay_hand
from sidepot.replay.house_rules import RuleBook
from sidepot.replay.outcome import Replay
from sidepot.store.reader import Tables
from sidepot.store.texts import Settings, Text, texts_with_keys
from sidepot_parsers.formats import Rejection
from sidepot_parsers.model import Hand
from sidepot_parsers.reading import BUG, Parsed, parse_record
from sidepot_parsers.times import zone_named
from sidepot_parsers.tournaments import TournamentResult

Readable = Replay | TournamentResult
Derived = Readable | Rejection

CHUNK: Final = 32  # hands whose objects fit in the processor's cache together


def derive(text: Text) -> Derived:
    """Parse and replay a text with the settings of its import. Never raises."""
    return _replayed(text, _parsed(text))


def derive_each(texts: list[Text]) -> Iterator[tuple[Text, Derived]]:
    """As `derive`, but quicker: each step runs many times while its code is in the cache."""
    for start in range(0, len(texts), CHUNK):
        chunk = texts[start : start + CHUNK]
        parsed = list(map(_parsed, chunk))
        yield from zip(chunk, list(map(_replayed, chunk, parsed)), strict=True)


def _parsed(text: Text) -> Parsed:
    return parse_record(text.record, text.settings.read_options)


def _replayed(text: Text, parsed: Parsed) -> Derived:
    if not isinstance(parsed, Hand):
        return parsed
    try:
        return replay_hand(parsed, rule_book(text.settings.rules))
    except Exception as error:  # one hand must not cost the user the rest of an import
        return Rejection(text.file, text.line, f"{BUG}: {error!r}")


def derive_stored(tables: Tables, keys: Iterable[int]) -> Iterator[tuple[Text, Derived]]:
    """Replay stored hands again, in key order."""
    for text in texts_with_keys(tables.path, tables.manifest.parts, keys):
        yield text, derive(text)


def check_settings(settings: Settings) -> None:
    """Refuse them once, rather than reject every hand."""
    if settings.timezone:
        zone_named(settings.timezone)
    rule_book(settings.rules)


@lru_cache(maxsize=16)
def rule_book(toml: str | None) -> RuleBook | None:
    return RuleBook(toml) if toml else None
