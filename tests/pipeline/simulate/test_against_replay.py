"""The simulator and the replay share no pot or betting code, so each checks the other."""

from itertools import pairwise
from pathlib import Path

import pytest

from sidepot.replay.engine import replay_hand
from sidepot.simulate.generator import write_histories
from sidepot_parsers.reading import read_path

SAMPLE = Path(__file__).parents[3] / "data" / "sample"


@pytest.fixture(scope="module")
def sample():
    return [replay_hand(hand) for hand in read_path(SAMPLE)]


def test_the_sample_has_findings_in_its_planted_hands_alone(sample):
    assert len(sample) == 4000
    found = {
        replay.hand.hand_id: (replay.verdict, {finding.code for finding in replay.findings})
        for replay in sample
        if replay.findings or replay.verdict != "ok"
    }
    assert found == {
        "900800000080": ("error", {"wrong_winner"}),
        "900800001150": ("error", {"ineligible_winner"}),
        "900800001680": ("error", {"wrong_amount"}),
        "900800002565": ("error", {"wrong_amount"}),
        "900800003282": ("error", {"wrong_amount"}),
    }


def test_the_sample_has_side_pots_and_odd_cents(sample):
    assert sum(len(replay.pots) > 1 for replay in sample) > 5
    shares = [
        {claim.owed for claim in pot.claims if claim.wins}
        for replay in sample
        for pot in replay.pots
    ]
    assert sum(len(amounts) > 1 for amounts in shares) > 5


def test_stacks_carry_over_and_only_a_short_one_is_topped_up(sample):
    for before, after in pairwise(sample):
        if before.hand.file != after.hand.file:
            continue
        left = {seat.player.name: seat.player.stack + seat.net for seat in before.seats}
        for player in after.hand.players:
            if player.name in left and player.stack != left[player.name]:
                assert left[player.name] < player.stack <= 100 * after.big_blind


@pytest.mark.parametrize(("hands", "faults"), [(2000, 40), (30, 30)])
def test_exactly_the_planted_hands_are_errors(tmp_path, hands, faults):
    files = write_histories(tmp_path, hands, seed=3, faults=faults)
    planted = {str(fault.hand_id) for in_file in files.values() for fault in in_file}
    verdicts = {hand.hand_id: replay_hand(hand).verdict for hand in read_path(tmp_path)}
    assert (len(verdicts), len(planted)) == (hands, faults)
    assert verdicts == {hand_id: "error" if hand_id in planted else "ok" for hand_id in verdicts}
