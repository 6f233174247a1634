"""Tournament summaries: what an entry cost and what it won."""

from typing import Final

from sidepot_parsers.rooms.summaries import ggpoker, poker888, pokerstars, winamax

FORMATS: Final = [pokerstars.FORMAT, ggpoker.FORMAT, winamax.FORMAT, poker888.FORMAT]
