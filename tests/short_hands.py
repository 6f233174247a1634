"""PokerStars hands in shorthand, for tests of the rules."""

import re

from sidepot import RuleBook, replay_hand
from sidepot_parsers.reading import read_text

_SHORTHAND = [
    (r"^(\w+) (sb|bb|ante) ", lambda m: f"{m[1]}: posts {_POSTS[m[2]]} "),
    (r"^(\w+) wins (\S+)$", r"\1 collected \2 from pot"),
    (r"^(\w+) gets (\S+)$", r"Uncalled bet (\2) returned to \1"),
    (r"^(\w+) shows (.*)", r"\1: shows [\2]"),
    (r"^(\w+) mucks$", r"\1: mucks hand"),
    (r"^(\w+) (folds|checks|calls|bets|raises|posts)", r"\1: \2"),
    (r"^((?:FIRST |SECOND )?(?:FLOP|TURN|RIVER)) (.*)", r"*** \1 *** [\2]"),
    (r"!$", " and is all-in"),
]
_POSTS = {"sb": "small blind", "bb": "big blind", "ante": "the ante"}
RUNOUT = "FLOP 2c 7d 9h; TURN Js; RIVER 3d"


def text_of(stacks, script, pot, rake=0, title="Hold'em No Limit ($1/$2 USD)", pots=""):
    """`stacks` is `Ann 100, Bo 50`, the last on the button. A `!` in the script marks an all-in."""
    seats = [seat.split() for seat in stacks.split(", ")]
    lines = [
        f"PokerStars Hand #1: {title} - 2024/01/02 12:00:00 ET",
        f"Table 'Test' 9-max Seat #{len(seats)} is the button",
        *(f"Seat {n}: {name} ({stack} in chips)" for n, (name, stack) in enumerate(seats, 1)),
    ]
    for line in re.split(r"; *|\n *", script.strip()):
        for pattern, replacement in _SHORTHAND:
            line = re.sub(pattern, replacement, line)
        lines.append(line)
    lines += ["*** SUMMARY ***", f"Total pot {pot} {pots} | Rake {rake}"]
    lines += [f"Seat {n}: {name}" for n, (name, _) in enumerate(seats, 1)]
    return "\n".join(lines) + "\n"


def replay(*hand, rules="", **details):
    (parsed,) = read_text(text_of(*hand, **details))
    return replay_hand(parsed, RuleBook(rules))


def codes(*hand, **details):
    return [finding.code for finding in replay(*hand, **details).findings]


def by_name(judged, field):
    """A field of each seat, in currency units."""
    return {seat.player.name: getattr(seat, field) / 100 for seat in judged.seats}
