"""The invented players. A player's number fixes their name and style, whatever the seed."""

from typing import Final, NamedTuple

from sidepot.simulate.dice import Dice


class Style(NamedTuple):
    looseness: float  # scales the range of starting hands played
    limping: float  # how often a hand worth opening is limped instead
    reraising: float  # share of all hands that re-raise one preflop raise
    aggression: float  # appetite for betting and raising made hands
    bluffing: float  # appetite for betting without one
    stickiness: float  # how much weaker than usual a hand may be, and still call
    tops_up: bool  # keeps a full stack, as regulars do


class Player(NamedTuple):
    name: str
    style: Style


NIT: Final = Style(0.60, 0.08, 0.030, 0.45, 0.12, -0.04, True)
TAG: Final = Style(0.95, 0.00, 0.070, 0.65, 0.24, 0.00, True)
LAG: Final = Style(1.35, 0.00, 0.110, 0.80, 0.35, 0.03, True)
STATION: Final = Style(1.70, 0.70, 0.025, 0.30, 0.12, 0.11, False)
MANIAC: Final = Style(2.30, 0.10, 0.200, 0.95, 0.50, 0.10, False)
HERO: Final = Player("Hero", TAG)

_POPULATION: Final = (
    TAG,
    STATION,
    NIT,
    LAG,
    TAG,
    MANIAC,
    TAG,
    STATION,
    NIT,
    TAG,
    LAG,
    STATION,
    NIT,
)
# The two lists' lengths share no factor, so walking both at once visits every pairing.
_FIRST: Final = (
    "Amber", "Brisk", "Cobalt", "Drowsy", "Ember", "Foggy", "Gilded", "Hasty", "Inky", "Jolly",
    "Knotty", "Lunar", "Mossy", "Nimble", "Olive", "Plucky", "Quartz", "Rustic", "Señor",
    "Tundra", "Umber", "Velvet", "Wintry", "Yonder", "Zesty", "Arctic", "Björk", "Cedar", "Dapper",
)  # fmt: skip
_SECOND: Final = (
    "Otter", "Kettle", "Heron", "Walnut", "Badger", "Comet", "Marmot", "Anvil", "Puffin", "Turnip",
    "Gecko", "Banjo", "Lynx", "Pebble", "Newt", "Waffle", "Ibis", "Tuba", "Yak", "Radish", "Stoat",
    "Kayak", "Wombat", "Fjord", "Tapir", "Mitten", "Finch", "Pylon", "Okapi", "Bagel", "Vole",
)  # fmt: skip


def opponent(number: int) -> Player:
    dice = Dice("player", number)
    name = _FIRST[number % len(_FIRST)] + dice.pick(("", "", "", "_", " ", "."))
    name += _SECOND[number * 7 % len(_SECOND)]
    if namesakes := number // (len(_FIRST) * len(_SECOND)):
        name += str(namesakes)
    style = _POPULATION[number % len(_POPULATION)]
    return Player(
        name.lower() if dice.chance(0.4) else name,
        style._replace(
            looseness=style.looseness * (0.85 + 0.3 * dice.roll()),
            reraising=style.reraising * (0.75 + 0.5 * dice.roll()),
            bluffing=style.bluffing * (0.75 + 0.5 * dice.roll()),
        ),
    )
