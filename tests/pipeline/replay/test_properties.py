"""What holds for every legal hand. PokerKit plays them."""

import re
from itertools import permutations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sidepot import replay_hand
from sidepot_parsers.reading import read_text
from tests.pokerkit_oracle import play

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)
seeds = st.integers(0, 10**6)


def hand_text(seed):
    """Without the result, so that the nets are the replay's own."""
    return re.sub("finishing_stacks.*", "", play(seed).text)


def replayed(text):
    (hand,) = read_text(text)
    return replay_hand(hand)


def results(replay):
    return {seat.player.name: (seat.position, seat.put_in, seat.owed) for seat in replay.seats}


@seeded
@given(seeds)
@example(3262)  # a raise that was not open, which must not leave the nets unknown
def test_chips_are_conserved(seed):
    text = hand_text(seed)
    replay = replayed(text)
    assert sum(seat.net for seat in replay.seats) == 0
    assert sum(seat.ev_net for seat in replay.seats) == pytest.approx(0, abs=1e-6)
    assert sum(claim.owed for pot in replay.pots for claim in pot.claims) == replay.total_pot
    assert all(-seat.net <= seat.player.stack for seat in replay.seats)


@seeded
@given(seeds)
def test_nobody_wins_more_from_an_opponent_than_they_put_in(seed):
    text = hand_text(seed)
    seats = replayed(text).seats
    for winner in seats:
        staked = winner.put_in - winner.dead
        assert winner.owed <= sum(min(s.put_in - s.dead, staked) + s.dead for s in seats)


@seeded
@given(seeds, st.sampled_from(list(permutations("cdhs"))))
def test_renaming_suits_changes_nothing(seed, suits):
    text = hand_text(seed)
    renaming = dict(zip("cdhs", suits, strict=True))
    renamed = re.sub(r"(?<=[2-9TJQKA])[cdhs]", lambda suit: renaming[suit[0]], text)
    before, after = replayed(text), replayed(renamed)
    assert results(after) == results(before)
    assert [s.ev_net for s in after.seats] == pytest.approx([s.ev_net for s in before.seats])


@seeded
@given(seeds, st.integers(1, 11))
def test_rotating_seats_changes_nothing(seed, turn):
    text = hand_text(seed)
    (hand,) = read_text(text)
    for player in hand.players:
        player.seat = (player.seat + turn) % 12 + 1
    hand.button = (hand.button + turn) % 12 + 1
    assert results(replay_hand(hand)) == results(replayed(text))
