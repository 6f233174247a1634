"""The shortcuts of the line reader must never change what a line means."""

import pytest

from sidepot_parsers.cards import parse_cards
from sidepot_parsers.errors import Unreadable
from sidepot_parsers.games import HOLDEM
from sidepot_parsers.grammar import Grammar
from sidepot_parsers.model import Hand
from sidepot_parsers.transcript import Transcript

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


def test_a_seat_is_no_more_lenient_when_its_ends_are_remembered():
    seats = Grammar(SEAT, {}, {}).seats
    assert seats.seat_in("Seat 1: Ann ($5)").stack == 500
    assert seats.seat_in("Seat 1: Ann (1,500)").stack == 150_000
    for line in (
        "Seat 1: Ann(5)",
        "Seat 1:  (5)",
        "Seat 1: Ann ()",
        "Seat 1: Ann (C5)",
        "Seat 1: ",
    ):
        assert seats.seat_in(line) is None


@pytest.mark.parametrize("line", ["Seat 1: Ann ($1,234.567 in", "Seat 1: Ann ($1,234,567"])
def test_a_seat_line_that_is_cut_is_no_seat_and_no_refusal(line):
    seats = Grammar(SEAT, {}, {}).seats
    assert seats.seat_in("Seat 1: Ann ($5)").stack == 500
    assert seats.seat_in(line) is None


def test_a_shape_tells_how_the_cards_are_grouped():
    rules = {r"Flop \[\w\w\] \[{cards}\]": "early", r"Flop {cards}": "plain"}
    table = Grammar(SEAT, rules, {}).about_table
    lines = ["Flop [5h 6d] [7c]", "Flop [Ah] [Kd 2c]"] * 2
    assert [table.statement_in(line).meaning for line in lines] == ["plain", "early"] * 2


def test_a_line_of_a_known_shape_has_its_own_cards_and_amount():
    table = Grammar(SEAT, {r"Turn {cards} pot {amount}": "turn"}, {}).about_table
    for cards, pot in [("[Ah Kd 2c] [3s]", 1), ("[9h 9d 9c] [Ts]", 1), ("[9h 9d 9c] [10s]", 2)]:
        fields = table.statement_in(f"Turn {cards} pot {pot}").fields
        assert (fields.cards, fields.amount) == (parse_cards(cards), 100 * pot)
    with pytest.raises(Unreadable, match="not a card"):
        table.statement_in("Turn [Ah Kd 2c] [3z] pot 1")


def test_brackets_that_are_no_part_of_the_cards_stay_out_of_them():
    table = Grammar(SEAT, {r"Shows \[{cards}\].*": "shows"}, {}).about_table
    for line in ["Shows [Ah Kd]", "Shows [Ah Kd] [Ah Kd 2c 3s 4s]"] * 2:
        assert table.statement_in(line).fields.cards == parse_cards("Ah Kd")


@pytest.mark.parametrize("fast_fold", [False, True])
@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (r"{player} waves", "Ann waves"),
        (r"Hello {player}", "Hello Ann"),
        (r"(?:Hi|Hello) {player}", "Hello Ann"),
        (r"\d+ cheers for {player}", "3 cheers for Ann"),
        (r"À {player}", "À Ann"),
        (r"Ann and {player}", "Ann and Ann"),
    ],
)
def test_a_name_is_found_wherever_a_pattern_has_it_whatever_spaces_surround(
    pattern, line, fast_fold
):
    named = []
    grammar = Grammar(SEAT, {pattern: lambda read, _: named.append(read.player.name)}, {})
    hand = Hand("room", "1", HOLDEM, "no_limit")
    hand.fast_fold = fast_fold
    seats = ["Seat 1: Bob ($5) ", " Seat 2: Ann ($6)", "Seat 3: Eve ($7)\t "]
    Transcript(hand).read(grammar, seats + [line, f"{line} ", f"\t{line}  "] * 2, 1)
    assert [player.stack for player in hand.players] == [500, 600, 700]
    assert named == ["Ann"] * 6
