"""The shortcuts of the line reader must never change what a line means."""

import pytest

from sidepot_parsers.grammar import Grammar

SEAT = r"Seat (?P<seat>\d+): (?P<name>.+) \((?P<stack>{money})\)(?P<out> out \(away\))?"


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (r"FIRST|SECOND", "SECOND"),
        (r"Boards?:", "Board:"),
        (r"\*{0,3}Flop", "Flop"),
        (r"Run [(|]x|y", "y"),
        (r"\d+ left", "3 left"),
        (r"Hand didn't run", "Hand didn’t run"),
    ],
)
def test_a_pattern_is_tried_on_every_line_that_it_could_match(pattern, line):
    assert Grammar(SEAT, {pattern: "known"}, {}).about_table.statement_in(line).meaning == "known"


def test_a_seat_reads_the_same_when_its_ends_are_remembered():
    lines = ["Seat 1: a: b ($5)", "Seat 2: C (host) ($5) out (away)", "Seat 1: D (x) ($5)"]
    grammar = Grammar(SEAT, {}, {})
    for _ in range(2):
        seats = [grammar.seats.seat_in(line) for line in lines]
        assert [(seat.number, seat.name, seat.stack, seat.is_out) for seat in seats] == [
            (1, "a: b", 500, False), (2, "C (host)", 500, True), (1, "D (x)", 500, False),
        ]  # fmt: skip
    assert grammar.seats.seat_in("Seat 1: Eve (away)") is None
